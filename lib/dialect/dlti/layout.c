// The checks of the entries of a data layout spec.
#include "dialect/dlti/dlti.h"
#include "interfaces/data_layout.h"
#include "ir/context/context.h"

static bool verify_type_entry(Op *op, Type *key, Attr *value) {
  if (type_is_index(key))
    return value->kind == ATTR_INTEGER || op_error(op, "needs a number of bits for index, not %T", value);
  if (type_is_number(key)) return layout_verify_alignments(op, key, value, 0, 1);
  const LayoutInterface *model = term_model(key, LayoutInterface);
  if (model && model->verify_entry) return model->verify_entry(op, key, value);
  return op_error(op, "cannot set the layout of %T", key);
}

// A name of a dialect that is not loaded may mean anything.
static bool verify_named_entry(Op *op, Attr *key, Attr *value) {
  static const char names[][32] = {"dlti.alloca_memory_space",        "dlti.default_memory_space",
                                   "dlti.function_pointer_alignment", "dlti.global_memory_space",
                                   "dlti.legal_int_widths",           "dlti.mangling_mode",
                                   "dlti.program_memory_space",       "dlti.stack_alignment"};
  Str name = attr_str(key), prefix = op_name_dialect(name),
      text = attr_is(value, ATTR_STRING) ? attr_str(value) : str("");
  if (str_is(name, "dlti.endianness"))
    return str_is(text, "big") || str_is(text, "little") || op_error(op, "needs \"big\" or \"little\" for %T", key);
  for (size_t i = 0; i < COUNT(names); i++)
    if (str_is(name, names[i])) return true;
  return !context_find_dialect(op_context(op), prefix) ||
         op_error(op, "has %T in its layout, which knows no such entry", key);
}

// An inner module may set the layout of a number freely, and that of another type as its model allows.
static bool may_replace(Term *key, Attr *outer, Attr *inner) {
  if (!outer || outer == inner) return true;
  if (!term_is_type(key)) return false;
  const LayoutInterface *model = term_model(key, LayoutInterface);
  return !model || !model->may_replace || model->may_replace(outer, inner);
}

bool dlti_verify_spec(Op *module, Attr *spec) {
  DataLayout outer = layout_at(op_parent(module));
  FOR_EACH(entry, dlti_entries(spec)) {
    Term *key = layout_key(entry);
    Attr *value = layout_value(entry);
    if (!(term_is_type(key) ? verify_type_entry(module, (Type *)key, value)
                            : verify_named_entry(module, (Attr *)key, value)))
      return false;
    if (!may_replace(key, layout_lookup(outer, key), value))
      return op_error(module, "sets %T to %T, which does not go with the layout around it", key, value);
  }
  return true;
}
