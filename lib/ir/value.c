// Values and ranges of them.
#include "ir/op.h"

Loc value_loc(Value *value) {
  if (!value_is_argument(value)) return op_loc(value_op(value));
  const Argument *argument = value_as_argument(value);
  return (Loc){argument->loc_attr, argument->line, argument->column};
}

static unsigned journal_level(const Value *value) {
  return value_is_argument(value) ? (value_block(value) ? value_block(value)->journal : 0) : value_op(value)->journal;
}

void value_set_type(Value *value, Type *type) {
  if (journal_level(value)) journal_note(journal_level(value), (Change){TYPE_SET, 0, value, .old = value_type(value)});
  value->type_and_place = (uintptr_t)type | (value->type_and_place & PLACE_MASK);
}

void argument_set_loc(Value *argument, Loc loc) {
  if (UNLIKELY(journal_level(argument)))
    journal_note(journal_level(argument), (Change){ARGUMENT_LOC_SET, 0, argument, .old_loc = value_loc(argument)});
  loc = loc_packable(loc);
  value_as_argument(argument)->loc_attr = loc.attr;
  value_as_argument(argument)->line = loc.line;
  value_as_argument(argument)->column = loc.column;
}

void value_replace_uses(Value *from, Value *to) {
  while (from != to && from->first_use) use_set(from->first_use, to);
}

void values_append(ValueVec *vec, Values values) {
  FOR_VALUES(each, values) vec_push(vec, each);
}
void values_append_types(TypeVec *vec, Values values) {
  FOR_VALUES(each, values) vec_push(vec, value_type(each));
}

bool values_equal(Values a, Values b) {
  if (a.size != b.size) return false;
  FOR_VALUES(each, a) {
    if (each != values_at(b, each_index)) return false;
  }
  return true;
}

bool values_have_types(Values values, Types types) {
  if (values.size != types.size) return false;
  FOR_EACH(type, types) {
    if (type != values_type(values, type_index)) return false;
  }
  return true;
}

bool values_types_equal(Values a, Values b) {
  if (a.size != b.size) return false;
  FOR_VALUES(each, a) {
    if (value_type(each) != values_type(b, each_index)) return false;
  }
  return true;
}

int64_t values_find(Values values, Value *value) {
  FOR_VALUES(each, values) {
    if (each == value) return (int64_t)each_index;
  }
  return -1;
}
