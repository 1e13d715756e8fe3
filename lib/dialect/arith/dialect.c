// The arith dialect: its attributes, its list of ops, and the helpers that those share.
#include "dialect/arith/helpers.h"

#include "dialect/ub/ub.h"
#include "text/printer.h"

static const EnumDef overflow_flag_cases = {
    .cases = ENUM_CASES({"none", OVERFLOW_NONE}, {"nsw", OVERFLOW_NSW}, {"nuw", OVERFLOW_NUW}),
    .separator = ", ",
};

static const EnumDef fastmath_cases = {
    .cases = ENUM_CASES({"none", FASTMATH_NONE}, {"fast", FASTMATH_FAST}, {"reassoc", FASTMATH_REASSOC},
                        {"nnan", FASTMATH_NNAN}, {"ninf", FASTMATH_NINF}, {"nsz", FASTMATH_NSZ},
                        {"arcp", FASTMATH_ARCP}, {"contract", FASTMATH_CONTRACT}, {"afn", FASTMATH_AFN}),
    .separator = ",",
};

static const EnumDef rounding_modes = {
    .cases = ENUM_CASES({"to_nearest_even", ROUND_NEAREST_EVEN}, {"downward", ROUND_DOWN}, {"upward", ROUND_UP},
                        {"toward_zero", ROUND_TO_ZERO}, {"to_nearest_away", ROUND_NEAREST_AWAY}),
};

const EnumDef arith_int_predicates = {
    .cases = ENUM_CASES({"eq", CMPI_EQ}, {"ne", CMPI_NE}, {"slt", CMPI_SLT}, {"sle", CMPI_SLE}, {"sgt", CMPI_SGT},
                        {"sge", CMPI_SGE}, {"ult", CMPI_ULT}, {"ule", CMPI_ULE}, {"ugt", CMPI_UGT}, {"uge", CMPI_UGE}),
};

static const EnumDef float_predicates = {
    .cases = ENUM_CASES({"false", CMPF_FALSE}, {"oeq", CMPF_OEQ}, {"ogt", CMPF_OGT}, {"oge", CMPF_OGE},
                        {"olt", CMPF_OLT}, {"ole", CMPF_OLE}, {"one", CMPF_ONE}, {"ord", CMPF_ORD}, {"ueq", CMPF_UEQ},
                        {"ugt", CMPF_UGT}, {"uge", CMPF_UGE}, {"ult", CMPF_ULT}, {"ule", CMPF_ULE}, {"une", CMPF_UNE},
                        {"uno", CMPF_UNO}, {"true", CMPF_TRUE}),
};

const TermDef arith_overflow_attr = {
    .name = "arith.overflow", .dialect = &arith_dialect, .enumeration = &overflow_flag_cases};
const TermDef arith_fastmath_attr = {
    .name = "arith.fastmath", .dialect = &arith_dialect, .enumeration = &fastmath_cases};

static const TypeRule type_rules[] = {
    {.name = "IntegerLike", .means = "Like<SignlessInteger | index>"},
    {.name = "FloatLike", .means = "Like<Float>"},
    {.name = "BoolLike", .means = "Like<i1>"},
    {0},
};

static const AttrRule attr_rules[] = {
    {.name = "Overflow", .def = &arith_overflow_attr},
    {.name = "FastMath", .def = &arith_fastmath_attr},
    {.name = "RoundingMode", .enumeration = &rounding_modes, .type = type_i32},
    {.name = "IntPredicate", .enumeration = &arith_int_predicates, .type = type_i64},
    {.name = "FloatPredicate", .enumeration = &float_predicates, .type = type_i64},
    {0},
};

const DialectDef arith_dialect = {
    .name = "arith",
    .can_inline = inline_freely,
    .ops = ARITH_OPS,
    .needs = DIALECTS(&ub_dialect),
    .attrs = TERM_DEFS(&arith_fastmath_attr, &arith_overflow_attr),
    .type_rules = type_rules,
    .attr_rules = attr_rules,
    .materialize = arith_materialize,
};

void name_results_by_signature(Namer *namer, Op *op) {
  FOR_VALUES(result, op_results(op)) namer_set(namer, result, op->info->results.items[result_index].name);
}

bool match_extended_operands(Op *op, Op **lhs, Op **rhs) {
  *lhs = value_op(arith_lhs(op));
  if (!op_is(*lhs, &arith_extsi) && !op_is(*lhs, &arith_extui)) return false;
  *rhs = value_op_if(arith_rhs(op), op_def(*lhs));
  return *rhs && op_operand_type(*lhs, ARITH_IN) == op_operand_type(*rhs, ARITH_IN);
}

Loc loc_of_match(Op *const *ops, size_t count) {
  LOCAL_VEC(AttrVec, locations);
  for (size_t i = 0; i < count; i++) vec_push(&locations, loc_to_attr(op_loc(ops[i])));
  return loc_from_attr(location_fused(op_context(ops[0]), locations.span, NULL));
}
