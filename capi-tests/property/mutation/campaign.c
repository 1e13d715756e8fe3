// The test itself: forks one worker after another, and reports those that crash or hang.
#include "mutation.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <mlir-c/PassRegistry.h>
#include <mlir-c/RegisterEverything.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { DEFAULT_ROUNDS = 24 };

static uint64_t number_in(const char *variable, uint64_t otherwise) {
  const char *text = getenv(variable);
  return text ? strtoull(text, NULL, 10) : otherwise;
}

// What a sanitizer or a failed assertion has said, or else the signal.
static void describe_end(int status, FILE *log, char *fault) {
  int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  (void)snprintf(fault, LONGEST_LINE, "%s", signal == SIGPROF ? "a hang" : strsignal(signal));
  cr_assert(fseek(log, 0, SEEK_SET) == 0);
  char line[LONGEST_LINE];
  while (fgets(line, sizeof line, log)) {
    if (!strstr(line, "SUMMARY: ") && !strstr(line, "runtime error: ") && !strstr(line, "Assertion ")) continue;
    (void)snprintf(fault, LONGEST_LINE, "%.*s", (int)strcspn(line, "\n"), line);
    return;
  }
}

static void run_worker(Campaign *campaign) {
  FILE *log = tmpfile();
  cr_assert(log);
  pid_t worker = fork();
  cr_assert(worker >= 0);
  if (!worker) {
    dup2(fileno(log), STDERR_FILENO);
    work(campaign);
    _exit(0);
  }
  int status;
  cr_assert(waitpid(worker, &status, 0) == worker);
  if (status != 0) {
    char fault[LONGEST_LINE];
    describe_end(status, log, fault);
    report_finding(campaign, fault);
  }
  (void)fclose(log);
}

Test(mutation, passes_keep_mutants_valid) {
  mlirRegisterAllPasses();
  cr_assert(mlircPassRegistryGetNumPasses() <= MOST_PASSES);
  seeds_load(MLIRC_SOURCE_DIR "/capi-tests/cases");
  const char *inputs = getenv("MLIRC_MUTATION_INPUTS"), *findings = getenv("MLIRC_MUTATION_FINDINGS");
  if (inputs) seeds_load(inputs);
  cr_assert(seed_count() > 0);
  findings_start(findings ? findings : MLIRC_BINARY_DIR "/tests/findings");

  Campaign *campaign = mmap(NULL, sizeof *campaign, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  cr_assert(campaign != MAP_FAILED);
  uint64_t seconds = number_in("MLIRC_MUTATION_SECONDS", 0);
  campaign->seed = number_in("MLIRC_MUTATION_SEED", 1);
  campaign->rounds = DEFAULT_ROUNDS;
  campaign->end = seconds ? time(NULL) + (time_t)seconds : 0;
  while (!campaign_is_over(campaign)) run_worker(campaign);

  (void)fprintf(stderr, "%" PRIu64 " rounds on %zu seeds: %" PRIu64 " valid programs, %" PRIu64 " runs of a pass\n",
                campaign->round, seed_count(), campaign->mutants, campaign->runs);
  cr_expect(campaign->runs > 0);
  cr_expect(findings_list() == 0, "the files above show faults");
  munmap(campaign, sizeof *campaign);
}
