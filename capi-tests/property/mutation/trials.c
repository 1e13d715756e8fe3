// A worker: runs passes on seeds and their mutants, and checks what comes out.
#include "mutation.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/PassRegistry.h>
#include <signal.h>
#include <sys/time.h>
#include <time.h>

enum {
  ROUNDS_PER_WORKER = 64, // a context only grows
  MUTANTS_PER_ROUND = 40, // of which about a quarter verify
  MOST_OPS_TO_PRINT = 2000,
  SECONDS_FOR_A_HANG = 10,
};

static Campaign *campaign;
// The passes that have made a huge program from this round's seed, as unrolling can. They rest until the next.
static bool is_resting[MOST_PASSES];

bool campaign_is_over(const Campaign *self) {
  return self->end ? time(NULL) >= self->end : self->round >= self->rounds;
}

static volatile sig_atomic_t has_advanced;

// Ends the worker if one step lasts from one SIGPROF to the next.
static void check_progress(int number) {
  if (!has_advanced) {
    (void)signal(number, SIG_DFL);
    (void)raise(number);
  }
  has_advanced = false;
}

// Says what a crash from here on is about.
static void begin_step(const char *program, const char *pipeline) {
  if (program) (void)snprintf(campaign->program, sizeof campaign->program, "%s", program);
  (void)snprintf(campaign->pipeline, sizeof campaign->pipeline, "%s", pipeline);
  has_advanced = true;
  last_error[0] = 0;
}

static bool fault(const char *what, const char *detail) {
  char text[2 * LONGEST_LINE];
  (void)snprintf(text, sizeof text, "%s: %s", what, detail);
  report_finding(campaign, text);
  return false;
}

static bool check_parses(const char *text) {
  MlirOperation again = parse_valid(text);
  if (mlirOperationIsNull(again)) return fault("the output does not parse", last_error);
  mlirOperationDestroy(again);
  return true;
}

static MlirOperation first_child(MlirOperation module) {
  return mlirBlockGetFirstOperation(mlirRegionGetFirstBlock(mlirOperationGetRegion(module, 0)));
}

static MlirAttribute symbol_name(MlirOperation op) { return mlirOperationGetAttributeByName(op, ref("sym_name")); }

static bool is_public_symbol(MlirOperation op) {
  MlirAttribute name = symbol_name(op), visibility = mlirOperationGetAttributeByName(op, ref("sym_visibility"));
  if (mlirAttributeIsNull(name) || !mlirAttributeIsAString(name)) return false;
  return mlirAttributeIsNull(visibility) || visibility.ptr == mlirStringAttrGet(worker_context, ref("public")).ptr;
}

static bool is_module(MlirOperation op) {
  return mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)), ref("builtin.module"));
}

static bool check_symbols(MlirOperation before, MlirOperation after) {
  for (MlirOperation op = first_child(before); !mlirOperationIsNull(op); op = mlirOperationGetNextInBlock(op)) {
    if (!is_public_symbol(op)) continue;
    MlirOperation same = first_child(after);
    while (!mlirOperationIsNull(same) && symbol_name(same).ptr != symbol_name(op).ptr)
      same = mlirOperationGetNextInBlock(same);
    if (mlirOperationIsNull(same)) return fault("a public symbol is lost", "");
    if (is_module(op) && is_module(same) && !check_symbols(op, same)) return false;
  }
  return true;
}

static bool defines_resource(const char *text, MlirStringRef name) {
  char entry[LONGEST_LINE];
  (void)snprintf(entry, sizeof entry, " %.*s: \"0x", SPELL(name));
  return strstr(text, entry) != NULL;
}

// A resource that is still used still has its data.
static bool check_resources(const char *before, const char *after) {
  static const char use[] = "dense_resource<";
  for (const char *at = strstr(after, use); at; at = strstr(at + 1, use)) {
    MlirStringRef name = mlirStringRefCreate(at + strlen(use), strcspn(at + strlen(use), ">"));
    if (defines_resource(before, name) && !defines_resource(after, name)) return fault("a resource is lost", "");
  }
  return true;
}

// A pass may fail, but must say why in words of its own.
static void check_failure(MlirOperation op) {
  char reason[LONGEST_LINE];
  (void)snprintf(reason, sizeof reason, "%s", last_error);
  if (!*reason)
    fault("the pass fails without an error", "");
  else if (!mlirOperationVerify(op) && !strcmp(reason, last_error))
    fault("the output does not verify", reason);
}

// Whether this worker meets the text for the first time.
static bool is_new(const char *text) {
  static uint32_t seen[1 << 14];
  uint32_t hash = hash_of(ref(text)), *slot = &seen[hash % LENGTH(seen)];
  bool was_seen = *slot == hash;
  *slot = hash;
  return !was_seen;
}

static void destroy(MlirOperation op) {
  if (!mlirOperationIsNull(op)) mlirOperationDestroy(op);
}

typedef struct Subject {
  MlirOperation op;
  char *text;         // its custom form
  MlirOperation copy; // what the next pass runs on, or null
  char *output;       // the generic form of one of the outputs, or null
  size_t output_count;
} Subject;

static void discard_copy(Subject *subject) {
  mlirOperationDestroy(subject->copy);
  subject->copy.ptr = NULL;
}

static void check_output(Subject *subject, const char *text) {
  bool is_sound =
      check_symbols(subject->op, subject->copy) && check_resources(subject->text, text) && check_parses(text);
  if (!is_sound || strlen(text) > LONGEST_PROGRAM || !one_in(++subject->output_count)) return;
  free(subject->output);
  subject->output = generic_text(subject->copy);
}

// For two ops that print alike.
static bool have_same_locations(MlirOperation a, MlirOperation b) {
  OpList first = ops_of(a), second = ops_of(b);
  bool are_same = first.count == second.count;
  for (size_t i = 0; are_same && i < first.count; i++)
    are_same = mlirLocationEqual(mlirOperationGetLocation(first.items[i]), mlirOperationGetLocation(second.items[i]));
  free(first.items);
  free(second.items);
  return are_same;
}

// Returns whether the pass gave something that no other has given.
static bool try_pass(Subject *subject, intptr_t pass) {
  const Pipeline *pipeline = pipeline_sample(pass);
  if (mlirOperationIsNull(subject->copy)) subject->copy = mlirOperationClone(subject->op);
  begin_step(NULL, pipeline->text);
  campaign->runs++;
  bool has_failed = mlirLogicalResultIsFailure(mlirPassManagerRunOnOp(pipeline->manager, subject->copy));
  is_resting[pass] = count_ops(subject->copy) > MOST_OPS_TO_PRINT;
  if (has_failed) {
    bool is_news = is_new(last_error);
    check_failure(subject->copy);
    discard_copy(subject);
    return is_news;
  }
  if (*last_error) fault("the pass succeeds with an error", last_error);
  if (is_resting[pass]) {
    discard_copy(subject);
    return true;
  }
  char *text = custom_text(subject->copy);
  bool has_changed = strcmp(text, subject->text) != 0, is_news = has_changed && is_new(text);
  if (is_news) check_output(subject, text);
  if (has_changed || !have_same_locations(subject->op, subject->copy)) discard_copy(subject);
  free(text);
  return is_news;
}

// The classes of the ops in a program.
typedef struct Profile {
  uint16_t classes[OP_CLASSES];
  size_t count;
} Profile;

static void fill_profile(Profile *profile, MlirOperation root) {
  bool is_listed[OP_CLASSES] = {false};
  OpList ops = ops_of(root);
  profile->count = 0;
  for (size_t i = 0; i < ops.count; i++) {
    MlirStringRef name = mlirIdentifierStr(mlirOperationGetName(ops.items[i]));
    uint16_t class = mlirContextIsRegisteredOperation(worker_context, name) ? hash_of(name) % OP_CLASSES : 0;
    if (!is_listed[class]) profile->classes[profile->count++] = class;
    is_listed[class] = true;
  }
  free(ops.items);
}

// Most passes have nothing to do in most programs. A pass gets its turn about as often as it has done something of
// its own to programs with one of these ops, and always if an op is new to it.
static bool deserves_turn(intptr_t pass, const Profile *profile) {
  enum { RAREST_TURN = 64 };
  uint64_t roll = random_below(RAREST_TURN);
  for (size_t i = 0; i < profile->count; i++) {
    uint64_t runs = campaign->experience[pass][profile->classes[i]].runs;
    uint64_t hits = campaign->experience[pass][profile->classes[i]].hits;
    if (roll * runs <= hits * RAREST_TURN + RAREST_TURN / 4) return true;
  }
  return false;
}

static void try_passes(Subject *subject) {
  static Profile profile;
  fill_profile(&profile, subject->op);
  // Many passes also fold and erase, which is news only from the first of them.
  size_t count = (size_t)mlircPassRegistryGetNumPasses(), start = random_below(count);
  for (size_t turn = 0; turn < count; turn++) {
    intptr_t pass = (intptr_t)((start + turn) % count);
    if (is_resting[pass] || !deserves_turn(pass, &profile)) continue;
    bool is_hit = try_pass(subject, pass);
    for (size_t i = 0; i < profile.count; i++) {
      campaign->experience[pass][profile.classes[i]].runs++;
      campaign->experience[pass][profile.classes[i]].hits += is_hit;
    }
  }
}

// Tries the passes on generic text, if it is valid. Then returns the text to go on with: that, or the output of a pass.
static char *try_program(const char *text) {
  if (strlen(text) > LONGEST_PROGRAM || !is_new(text)) return NULL;
  begin_step(text, "");
  Subject subject = {.op = parse_valid(text)};
  if (mlirOperationIsNull(subject.op)) return NULL;
  campaign->mutants++;
  remember_attributes(subject.op);
  subject.text = custom_text(subject.op);
  bool is_sound = check_parses(subject.text);
  if (is_sound) try_passes(&subject);
  char *next = subject.output;
  if (is_sound && (!next || one_in(2))) {
    free(next);
    next = generic_text(subject.op);
  }
  free(subject.text);
  destroy(subject.copy);
  destroy(subject.op);
  return next;
}

static char *mutate(const char *text) {
  if (one_in(2)) return mutate_text(text);
  begin_step(text, "");
  MlirOperation op = parse_valid(text);
  if (mlirOperationIsNull(op)) return strdup(text);
  mutate_ir(op);
  char *mutant = generic_text(op);
  mlirOperationDestroy(op);
  return mutant;
}

// Mutations and passes pile up for a few steps, and then start from the seed again.
static void try_mutants(const char *seed) {
  char *latest = try_program(seed);
  for (int i = 0; i < MUTANTS_PER_ROUND; i++) {
    char *mutant = mutate(latest && one_in(3) ? latest : seed);
    char *next = try_program(mutant);
    free(mutant);
    if (!next) continue;
    free(latest);
    latest = next;
  }
  free(latest);
}

static void play_round(void) {
  random_start(campaign->seed, campaign->round++);
  begin_step("", "");
  prints_locations = one_in(8);
  memset(is_resting, false, sizeof is_resting);
  MlirOperation seed = seed_parse(random_below(seed_count()));
  if (mlirOperationIsNull(seed)) return;
  char *text = generic_text(seed);
  mlirOperationDestroy(seed);
  if (strlen(text) <= LONGEST_PROGRAM) try_mutants(text);
  free(text);
}

void work(Campaign *shared) {
  campaign = shared;
  worker_context_create();
  (void)signal(SIGPROF, check_progress);
  struct timeval period = {.tv_sec = SECONDS_FOR_A_HANG};
  setitimer(ITIMER_PROF, &(struct itimerval){.it_interval = period, .it_value = period}, NULL);
  for (int i = 0; i < ROUNDS_PER_WORKER && !campaign_is_over(campaign); i++) play_round();
}
