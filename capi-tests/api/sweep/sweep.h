// What the parts of the sweep share: the exported functions as data, and valid arguments for them.
#ifndef MLIRC_TESTS_SWEEP_H
#define MLIRC_TESTS_SWEEP_H

#include <mlir-c/IR.h>

enum { PARAMETER_LIMIT = 24, UNBOUNDED = -1 };

typedef enum Form { FORM_HANDLE, FORM_INTEGER, FORM_ENUM, FORM_STRING, FORM_CALLBACK, FORM_POINTER, FORM_STRUCT } Form;

/// A struct is held by its address.
typedef union Argument {
  void *pointer;
  int64_t integer;
  MlirStringRef string;
} Argument;

typedef struct Parameter {
  const char *name;
  const char *type; ///< For a pointer, what it points at.
  Form form;
} Parameter;

typedef struct Function {
  const char *name;
  const void *(*call)(const Argument *arguments); ///< Returns the result if that is a handle.
  int count;
  const Parameter *parameters;
} Function;

/// Every function of the version script that has parameters, then a row without a name. describe.py writes it.
extern const Function functions[];

// rules.c

/// What is special about a parameter, if anything.
typedef struct Rule {
  bool may_be_null;     ///< Null has a meaning.
  bool may_be_anything; ///< Every number has a meaning.
  bool holds_anything;  ///< An array that is only written, or in which null has a meaning.
  int count;            ///< For an index: how many items its samples have. UNBOUNDED where a large number may be valid.
  const char *sample;   ///< The valid argument, where the search would not find one.
} Rule;

Rule rule_for(const Function *function, const Parameter *parameter);
bool is_index(const Parameter *parameter);
bool is_count(const Parameter *parameter);

// samples.c

/// Makes a new context and new IR for the samples. Those before them are left as they are.
void scene_start(void);
/// All IR of the scene, as text.
const char *scene_text(void);
/// A valid argument. Each `choice` gives another, until they repeat.
Argument sample(const Function *function, const Parameter *parameter, unsigned choice);
/// The size of an element of this type if it consists of handles, or zero.
size_t size_of_handles(const char *type);

// stages.c

/// Runs `act`: inside a callback, if `function` takes a handle that lives only there.
void stage(const Function *function, void (*act)(void));
/// That handle, if it has this type.
void *staged_handle(const char *type);

#endif
