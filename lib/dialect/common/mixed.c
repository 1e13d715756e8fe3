// Lists that mix static and dynamic numbers.
#include "dialect/common/mixed.h"

#include "dialect/common/type_ops.h"

Value *mixed_to_value(Rewriter *rewriter, ValueOrAttr entry) {
  return entry.value ? entry.value : index_ops(rewriter->context)->build_constant(rewriter, attr_int_value(entry.attr));
}

void mixed_read(const Op *op, size_t slot, size_t group, ValueOrAttrVec *list) {
  Values dynamic = op_group(op, group);
  size_t next = 0;
  FOR_EACH(number, attr_i64s(op_attr(op, slot)))
    vec_push(list, number == DYNAMIC ? (ValueOrAttr){.value = values_at(dynamic, next++)}
                                     : mixed_index(op_context(op), number));
}

Attr *mixed_split(Context *context, const ValueOrAttrVec *list, ValueVec *dynamic) {
  LOCAL_VEC(IntVec, statics);
  FOR_EACH(entry, *list) {
    vec_push(&statics, entry.value ? DYNAMIC : attr_int_value(entry.attr));
    if (entry.value) vec_push(dynamic, entry.value);
  }
  return attr_i64_array(context, statics.span);
}

void mixed_write(Op *op, size_t slot, size_t group, const ValueOrAttrVec *list) {
  LOCAL_VEC(ValueVec, dynamic);
  op_set_attr(op, slot, mixed_split(op_context(op), list, &dynamic));
  op_set_group(op, group, values_of(dynamic));
}

bool mixed_fold_constants(ValueOrAttrVec *list, int64_t least) {
  bool changed = false;
  FOR_EACH(entry, *list) {
    int64_t number;
    if (!entry.value || !match_int64(value_constant(entry.value), &number)) continue;
    if (number == DYNAMIC || number < least) continue;
    list->items[entry_index] = mixed_index(value_context(entry.value), number);
    changed = true;
  }
  return changed;
}

void mixed_hide_below(Rewriter *rewriter, ValueOrAttrVec *list, int64_t least) {
  FOR_EACH(entry, *list)
    if (entry.attr && attr_int_value(entry.attr) < least)
      list->items[entry_index] = (ValueOrAttr){.value = mixed_to_value(rewriter, entry)};
}

bool mixed_verify(Op *op, size_t slot, size_t group, size_t size, const char *noun) {
  Ints statics = attr_i64s(op_attr(op, slot));
  if (statics.size != size) return op_error(op, "needs %zu %s values, but has %zu", size, noun, statics.size);
  size_t dynamic_count = 0;
  FOR_EACH(number, statics) dynamic_count += number == DYNAMIC;
  size_t operand_count = op_group(op, group).size;
  return dynamic_count == operand_count ||
         op_error(op, "has %zu dynamic %s values, but %zu operands for them", dynamic_count, noun, operand_count);
}

// entry ::= value | integer
static bool parse_entry(Parser *p, OperandNameVec *dynamic, int64_t *number) {
  if (parser_at_integer(p)) return parse_int64(p, number);
  if (!parser_at_kind(p, TOKEN_VALUE)) return parse_expected(p, "a value or an integer");
  *number = DYNAMIC;
  vec_push(dynamic, (OperandName){0});
  return parse_operand(p, &vec_last(dynamic));
}

bool parse_mixed_list(Parser *p, const char *open, const char *close, OperandNameVec *dynamic, Attr **statics,
                      Attr **scalable) {
  LOCAL_VEC(IntVec, numbers);
  LOCAL_VEC(IntVec, flags);
  FOR_LIST(p, open, close) {
    bool is_scalable = scalable && parse_accept(p, "[");
    vec_push(&flags, is_scalable);
    vec_push(&numbers, 0);
    if (!parse_entry(p, dynamic, &vec_last(&numbers)) || (is_scalable && !parse_expect(p, "]"))) return false;
  }
  *statics = attr_i64_array(p->context, numbers.span);
  if (scalable) *scalable = attr_int_array(p->context, 1, flags.span);
  return parser_ok(p);
}

void print_mixed_list(Printer *p, const char *open, const char *close, Values dynamic, Attr *statics, Attr *scalable) {
  size_t next = 0;
  print_text(p, open);
  FOR_EACH(number, attr_i64s(statics)) {
    bool is_scalable = scalable && number_index < attr_array_size(scalable) && attr_array_int(scalable, number_index);
    if (number_index) print_text(p, ", ");
    if (is_scalable) print_text(p, "[");
    if (number == DYNAMIC)
      print_value(p, values_at(dynamic, next++));
    else
      buffer_int(p->out, number);
    if (is_scalable) print_text(p, "]");
  }
  print_text(p, close);
}

enum { DYNAMIC_ARG, STATIC_ARG, SCALABLE_ARG };

bool parse_dynamic_index_list(Parser *p, UNUSED ParsedOp *op, ParseArg *args) {
  return parse_mixed_list(p, "[", "]", args[DYNAMIC_ARG].operands, args[STATIC_ARG].attr, NULL);
}

bool parse_scalable_index_list(Parser *p, UNUSED ParsedOp *op, ParseArg *args) {
  return parse_mixed_list(p, "[", "]", args[DYNAMIC_ARG].operands, args[STATIC_ARG].attr, args[SCALABLE_ARG].attr);
}

bool parse_paren_index_list(Parser *p, UNUSED ParsedOp *op, ParseArg *args) {
  return parse_mixed_list(p, "(", ")", args[DYNAMIC_ARG].operands, args[STATIC_ARG].attr, NULL);
}

void print_dynamic_index_list(Printer *p, UNUSED Op *op, const PrintArg *args) {
  print_mixed_list(p, "[", "]", args[DYNAMIC_ARG].values, args[STATIC_ARG].attr, NULL);
}

void print_scalable_index_list(Printer *p, UNUSED Op *op, const PrintArg *args) {
  print_mixed_list(p, "[", "]", args[DYNAMIC_ARG].values, args[STATIC_ARG].attr, args[SCALABLE_ARG].attr);
}

void print_paren_index_list(Printer *p, UNUSED Op *op, const PrintArg *args) {
  print_mixed_list(p, "(", ")", args[DYNAMIC_ARG].values, args[STATIC_ARG].attr, NULL);
}
