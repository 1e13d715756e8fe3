// Isolation by a child process.
//
// The child sends everything through one pipe: what it writes to its standard streams, its answer, and a trailer.
// The trailer alone tells success, since a host that ignores SIGCHLD or reaps all children takes the exit status away.
// The child runs none of the host's signal or exit handlers, and flushes none of its buffers.
//
// It has only the calling thread, so a lock that another thread held at the fork stays held. Our own threads keep
// out of the way of a fork, but the host's do not. Such a child uses no processor time, by which it is known; it is
// then replaced.
#include "support/os/isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 100, STALLED_TICKS = 20, ATTEMPTS = 4, PIECE = 1 << 16, LONGEST_LOG = 4096 };

#define TRAILER_MARK 0x9E3779B97F4A7C15

typedef struct Trailer {
  uint64_t answer_size, has_succeeded, mark;
} Trailer;

// Read by threads that defer isolation, and written by one that forks.
static pthread_rwlock_t fork_lock = PTHREAD_RWLOCK_INITIALIZER;
static _Thread_local bool is_deferring;

bool isolate_defer(void) {
  if (is_deferring) return false;
  is_deferring = !pthread_rwlock_rdlock(&fork_lock);
  return is_deferring;
}

void isolate_allow(const bool *is_outermost) {
  if (!*is_outermost) return;
  is_deferring = false;
  pthread_rwlock_unlock(&fork_lock);
}

// It waits only so long, since the others may be waiting for this thread, or have been lost in a fork of the host's.
static pid_t fork_when_quiet(void) {
  struct timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec++;
  bool is_locked = !is_deferring && !pthread_rwlock_timedwrlock(&fork_lock, &deadline);
  pid_t id = fork();
  if (!id)
    is_deferring = true;
  else if (is_locked)
    pthread_rwlock_unlock(&fork_lock);
  return id;
}

// The child

static void send_bytes(const void *data, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = write(STDERR_FILENO, (const char *)data + done, size - done);
    if (count < 0 && errno != EINTR) _exit(EXIT_FAILURE);
    done += (size_t)MAX(count, 0);
  }
}

void isolate_give_up(const char *cause) {
  send_bytes(cause, strlen(cause));
  _exit(EXIT_FAILURE);
}

static void skip_other_exit_handlers(void) { _exit(EXIT_FAILURE); }

// All signals stay blocked, so a fault ends the child without a handler. Only abort() unblocks its own.
static void detach_from_host(int pipe_end) {
  signal(SIGABRT, SIG_DFL);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_DUMPABLE, 0);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  dup2(pipe_end, STDOUT_FILENO);
  dup2(pipe_end, STDERR_FILENO);
  close(STDIN_FILENO);
  syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, 0);
  atexit(skip_other_exit_handlers);
}

static _Noreturn void serve(IsolatedWork work, void *user) {
  Buffer answer = {0};
  bool has_succeeded = work(user, &answer);
  send_bytes(answer.data, answer.size);
  send_bytes(&(Trailer){answer.size, has_succeeded, TRAILER_MARK}, sizeof(Trailer));
  _exit(EXIT_SUCCESS);
}

// The parent

typedef struct Child {
  pid_t id;
  int pipe_end;
  bool is_gone; // reaped, by us or by the host
  int status;   // zero if it is not known
} Child;

// Returns zero, or the number of the error.
static int start(Child *child, IsolatedWork work, void *user) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC)) return errno;
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  *child = (Child){.id = fork_when_quiet(), .pipe_end = ends[0]};
  if (!child->id) {
    detach_from_host(ends[1]);
    serve(work, user);
  }
  int error = child->id < 0 ? errno : 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  close(ends[1]);
  if (error) close(ends[0]);
  return error;
}

// Negative if it is not known.
static int64_t processor_time(pid_t id) {
  clockid_t clock;
  struct timespec time;
  if (clock_getcpuclockid(id, &clock) || clock_gettime(clock, &time)) return -1;
  return time.tv_sec * 1000000000 + time.tv_nsec;
}

// Returns false at the end of the pipe.
static bool receive_piece(int pipe_end, Buffer *received) {
  ssize_t count = read(pipe_end, buffer_extend(received, PIECE), PIECE);
  received->size -= PIECE - (size_t)MAX(count, 0);
  return count > 0 || (count < 0 && errno == EINTR);
}

// Returns false if the child has stalled. The pipe can outlive it, in a process that another thread has forked.
static bool receive(Child *child, int patience, Buffer *received) {
  int64_t last_time = 0;
  for (int idle_ticks = 0; idle_ticks < patience;) {
    int ready = poll(&(struct pollfd){.fd = child->pipe_end, .events = POLLIN}, 1, TICK_MILLISECONDS);
    if (ready > 0 && !receive_piece(child->pipe_end, received)) return true;
    if (ready > 0) continue;
    if (child->is_gone && !ready) return true;
    child->is_gone = child->is_gone || waitpid(child->id, &child->status, WNOHANG);
    int64_t time = child->is_gone ? -1 : processor_time(child->id);
    idle_ticks = time >= 0 && time == last_time ? idle_ticks + !ready : 0;
    last_time = time;
  }
  return false;
}

static void finish(Child *child) {
  close(child->pipe_end);
  while (!child->is_gone) child->is_gone = waitpid(child->id, &child->status, 0) >= 0 || errno != EINTR;
}

static void describe_end(int status, Buffer *received) {
  LOCAL_BUFFER(log);
  buffer_str(&log, str_trim((Str){received->data, MIN(received->size, LONGEST_LOG)}));
  received->size = 0;
  buffer_str(received, buffer_view(&log));
  if (log.size && !WIFSIGNALED(status)) return;
  buffer_text(received, log.size ? "; it crashed" : "it crashed");
  if (WIFSIGNALED(status)) buffer_format(received, " with signal %d", WTERMSIG(status));
}

// Leaves only the answer of all that was received.
static IsolatedOutcome unpack(int status, Buffer *received) {
  Trailer trailer = {0};
  if (received->size >= sizeof trailer)
    memcpy(&trailer, received->data + received->size - sizeof trailer, sizeof trailer);
  if (trailer.mark != TRAILER_MARK || trailer.answer_size > received->size - sizeof trailer) {
    describe_end(status, received);
    return ISOLATED_ENDED;
  }
  size_t log_size = received->size - sizeof trailer - trailer.answer_size;
  if (log_size) memmove(received->data, received->data + log_size, trailer.answer_size);
  received->size = trailer.answer_size;
  return trailer.has_succeeded ? ISOLATED_SUCCEEDED : ISOLATED_FAILED;
}

IsolatedOutcome isolate(IsolatedWork work, void *user, Buffer *answer) {
  for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
    Child child = {0};
    int error = start(&child, work, user);
    if (error) {
      buffer_format(answer, "cannot start a child process: %s", strerror(error));
      return ISOLATED_NOT_STARTED;
    }
    bool has_stalled = !receive(&child, STALLED_TICKS, answer);
    if (has_stalled) kill(child.id, SIGKILL);
    finish(&child);
    if (!has_stalled) return unpack(child.status, answer);
    answer->size = 0;
  }
  buffer_text(answer, "it waits for something that does not come");
  return ISOLATED_ENDED;
}
