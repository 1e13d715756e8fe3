// The ub dialect: undefined behaviour as values and ops.
#include "dialect/ub/ub.h"

#include "rewrite/build.h"
#include "rewrite/rewriter.h"

const TermDef ub_poison_attr = {.name = "ub.poison", .dialect = &ub_dialect};

Attr *attr_poison(Context *context) { return TERM(context, .kind = ATTR_DIALECT, .def = &ub_poison_attr); }

const OpDef ub_poison = {
    .name = "ub.poison",
    .signature = "() -> (result: Any) {value: Poison = #ub.poison}",
    .format = "attr-dict (`<` qualified($value)^ `>`)? `:` type($result)",
    .traits = PURE | CONSTANT_LIKE,
};

const OpDef ub_unreachable = {
    .name = "ub.unreachable",
    .signature = "()",
    .format = "attr-dict",
    .traits = TERMINATOR,
};

Op *ub_materialize(Rewriter *rewriter, Attr *value, Type *type) {
  if (!attr_is_poison(value)) return NULL;
  return build(rewriter, &ub_poison, .types = TYPES(type), .attrs = ATTRS(value));
}

const DialectDef ub_dialect = {
    .name = "ub",
    .can_inline = inline_freely,
    .ops = UB_OPS,
    .attrs = TERM_DEFS(&ub_poison_attr),
    .attr_rules = (const AttrRule[]){{.name = "Poison", .def = &ub_poison_attr}, {0}},
    .materialize = ub_materialize,
};
