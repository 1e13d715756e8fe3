// The mutation test: valid IR is changed at random, and every pass runs on what still verifies.
// A supervisor (campaign.c) forks workers (trials.c), so that a crash or a hang is one more finding.
#ifndef MLIRC_TESTS_MUTATION_H
#define MLIRC_TESTS_MUTATION_H

#include <mlir-c/IR.h>
#include <mlir-c/Pass.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

// basics.c

void random_start(uint64_t seed, uint64_t round);
/// A number below `count`, which is not zero.
size_t random_below(size_t count);
static inline bool one_in(size_t count) { return random_below(count) == 0; }
#define ONE_OF(array) (array)[random_below(LENGTH(array))]
/// One of the words that `separator` parts.
MlirStringRef one_word_of(MlirStringRef words, char separator);

static inline MlirStringRef ref(const char *text) { return mlirStringRefCreateFromCString(text); }
/// The arguments of `%.*s`.
#define SPELL(string) (int)(string).length, (string).data
uint32_t hash_of(MlirStringRef text);

/// The worker's context, which has every dialect.
extern MlirContext worker_context;
void worker_context_create(void);
/// The last error since this was emptied.
extern char last_error[];
/// Null unless the text is valid IR.
MlirOperation parse_valid(const char *text);
/// Whether the text of ops has their locations.
extern bool prints_locations;
/// The caller frees these.
char *custom_text(MlirOperation op);
char *generic_text(MlirOperation op);
char *type_text_of(MlirType type);

typedef struct OpList {
  MlirOperation *items;
  size_t count;
} OpList;

/// `root` and the ops inside it, in pre-order. The caller frees the items.
OpList ops_of(MlirOperation root);
size_t count_ops(MlirOperation root);

// seeds.c

/// Adds the programs in the `.mlir` files under a folder.
void seeds_load(const char *folder);
size_t seed_count(void);
/// A module with one function and the symbols that it needs, or null if that seed is not valid.
MlirOperation seed_parse(size_t index);

// mutate_text.c, mutate_ir.c

/// Generic text with other types, numbers or op names, which the caller frees.
char *mutate_text(const char *text);
/// Changes an operand or an attribute of one op.
void mutate_ir(MlirOperation root);
/// Keeps the program's attributes, to give them to the ops of later ones.
void remember_attributes(MlirOperation root);

// pipelines.c

/// One registered pass, with sampled options, on the module or nested in it.
typedef struct Pipeline {
  char *text;
  MlirPassManager manager;
} Pipeline;

const Pipeline *pipeline_sample(intptr_t pass);

// trials.c

enum { LONGEST_PROGRAM = 1 << 14, LONGEST_LINE = 1 << 10, MOST_PASSES = 512, OP_CLASSES = 1 << 11 };

/// The memory that the supervisor shares with its worker.
typedef struct Campaign {
  uint64_t seed, round, rounds;
  time_t end; // zero if only the rounds count
  uint64_t mutants, runs;
  // What the worker is at. The pipeline is empty while the program is only read and printed.
  char program[2 * LONGEST_PROGRAM], pipeline[LONGEST_LINE];
  // How often a pass ran on a program that has an op, by the hash of its name, and how often it did something.
  struct {
    uint32_t runs, hits;
  } experience[MOST_PASSES][OP_CLASSES];
} Campaign;

bool campaign_is_over(const Campaign *campaign);
/// Plays some rounds. Each takes a seed, and tries the passes on it and on its mutants.
void work(Campaign *campaign);

// findings.c

/// Creates the folder that gets the reproducers.
void findings_start(const char *folder);
/// Saves the campaign's program and pipeline, unless a shorter one has shown the same fault.
void report_finding(const Campaign *campaign, const char *fault);
/// Prints the name of each reproducer, and returns their number.
size_t findings_list(void);

#endif
