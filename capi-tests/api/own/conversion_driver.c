// Conversions to several types, rollback, depth, and listeners.
#include "support/fixture.h"

#include <mlir-c/DialectConversion.h>
#include <mlir-c/Fold.h>
#include <mlir-c/RewriteListener.h>

SUITE(conversion_driver);

static MlirOperation insert(MlirRewriterBase rewriter, const char *name, intptr_t count, const MlirValue *operands,
                            intptr_t results) {
  MlirOperationState state = mlirOperationStateGet(str(name), nowhere);
  mlirOperationStateAddOperands(&state, count, operands);
  for (intptr_t i = 0; i < results; i++) mlirOperationStateAddResults(&state, LIST(MlirType, type("i32")));
  return mlirRewriterBaseInsert(rewriter, mlirOperationCreate(&state));
}

static MlircTypeConverter converter;

static MlircLegality has_legal_types(MlirOperation op, void *data) {
  (void)data;
  return !converter.ptr || mlircTypeConverterIsLegalOperation(converter, op) ? MlircLegalityLegal
                                                                             : MlircLegalityIllegal;
}

// The dialect `old` must go. Takes the set.
static bool convert(MlirOperation module, MlirRewritePatternSet set) {
  MlircConversionTarget target = mlircConversionTargetCreate(context);
  mlircConversionTargetSetLegality(target, str("old"), MlircLegalityIllegal);
  mlircConversionTargetSetLegalityCallback(target, str(""), has_legal_types, NULL, NULL);
  MlirFrozenRewritePatternSet frozen = mlirFreezeRewritePattern(set);
  MlirLogicalResult result = mlircApplyConversion(module, MlircConversionPartial, target, converter, frozen);
  mlirFrozenRewritePatternSetDestroy(frozen);
  mlirRewritePatternSetDestroy(set);
  mlircConversionTargetDestroy(target);
  mlircTypeConverterDestroy(converter);
  return mlirLogicalResultIsSuccess(result);
}

// Several types

static bool flatten_tuple(MlirType tuple, MlirTypesCallback add, void *list, void *data) {
  (void)data;
  for (intptr_t i = 0; mlirTypeIsATuple(tuple) && i < mlirTupleTypeGetNumTypes(tuple); i++)
    add(LIST(MlirType, mlirTupleTypeGetType(tuple, i)), list);
  return mlirTypeIsATuple(tuple);
}

static bool lower_swap(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *parts,
                       void *data) {
  (void)data;
  CHECK_INT(count, 2);
  mlircRewriterReplaceOpWithMultiple(rewriter, op, LIST(MlirValue, parts[1], parts[0]), LIST(int64_t, 2));
  return true;
}

static MlirRewritePatternSet tuple_patterns(void) {
  static const char *const structural[] = {"func.func", "func.call", "func.return",
                                           "cf.switch", "scf.for",   "scf.yield"};
  converter = mlircTypeConverterCreate(context);
  mlircTypeConverterAddConversionToTypes(converter, flatten_tuple, NULL, NULL);
  MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
  mlircRewritePatternSetAddConversion(set, str("old.swap"), 1, lower_swap, NULL, NULL);
  FOR_ROWS(name, structural) mlircRewritePatternSetAddSignatureConversion(set, str(*name));
  return set;
}

#define PAIR "tuple<i32, i32>"

Test(conversion_driver, a_type_becomes_two_or_none) {
  MlirOperation module =
      parse("func.func @f(%p: " PAIR ", %u: tuple<>, %n: index {a.b}, %k: i32) -> (" PAIR ", tuple<>) {"
            "  %r = scf.for %i = %n to %n step %n iter_args(%a = %p) -> " PAIR " {"
            "    %s = \"old.swap\"(%a) : (" PAIR ") -> " PAIR "  scf.yield %s : " PAIR " }"
            "  %q:2 = call @f(%r, %u, %n, %k) : (" PAIR ", tuple<>, index, i32) -> (" PAIR ", tuple<>)"
            "  cf.switch %k : i32, [default: ^end(%p : " PAIR "), 1: ^end(%r : " PAIR "), 2: ^end(%q#0 : " PAIR ")]"
            "^end(%e: " PAIR "): return %e, %q#1 : " PAIR ", tuple<> }");
  CHECK(convert(module, tuple_patterns()));
  CHECK_IR(module, "func.func @f(%p: i32, %o: i32, %n: index {a.b}, %k: i32) -> (i32, i32) {"
                   "  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %p, %b = %o) -> (i32, i32) {"
                   "    scf.yield %b, %a : i32, i32 }"
                   "  %q:2 = call @f(%r#0, %r#1, %n, %k) : (i32, i32, index, i32) -> (i32, i32)"
                   "  cf.switch %k : i32, [default: ^end(%p, %o : i32, i32), 1: ^end(%r#0, %r#1 : i32, i32),"
                   "                       2: ^end(%q#0, %q#1 : i32, i32)]"
                   "^end(%e: i32, %f: i32): return %e, %f : i32, i32 }");
}

Test(conversion_driver, a_late_failure_restores_the_very_same_ops) {
  static const char text[] = "func.func @f(%p: " PAIR ", %k: i32) -> " PAIR " {"
                             "  %s = \"old.swap\"(%p) : (" PAIR ") -> " PAIR
                             "  cf.switch %k : i32, [default: ^end(%p : " PAIR "), 1: ^end(%s : " PAIR ")]"
                             "^end(%e: " PAIR "): \"old.stuck\"() : () -> ()  return %e : " PAIR " }";
  MlirOperation module = parse(text);
  MlirOperation function = find(module, "func.func"), swap = find(module, "old.swap");
  MlirValue argument = mlirOperationGetOperand(swap, 0);
  CHECK(!convert(module, tuple_patterns()));
  CHECK_CONTAINS(take_diagnostics(), "'old.stuck' op is illegal");
  CHECK_IR(module, text);
  CHECK_SAME(find(module, "func.func"), function);
  CHECK_SAME(find(module, "old.swap"), swap);
  CHECK_SAME(mlirOperationGetOperand(swap, 0), argument);
}

// Rollback and listeners

static bool rename_to(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                      void *name) {
  mlirRewriterBaseReplaceOpWithOperation(rewriter, op, insert(rewriter, name, count, operands, 1));
  return true;
}

static void record(const MlircRewriteEvent *event, void *data) {
  static const char *const kinds[] = {"inserted", "moved",  "modified", "replacing", "erasing",
                                      "block",    "-block", "applied",  "undone"};
  MlirStringRef subject =
      event->operation.ptr ? mlirIdentifierStr(mlirOperationGetName(event->operation)) : event->pattern;
  collect(str(format("%s%s %s; ", data ? (const char *)data : "", kinds[event->kind], TEXT(subject))), NULL);
}

static MlirRewritePatternSet two_ways(void) {
  MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
  mlircRewritePatternSetAddConversion(set, str("old.a"), 2, rename_to, "old.dead_end", NULL);
  mlircRewritePatternSetNameLast(set, str("first"));
  mlircRewritePatternSetAddConversion(set, str("old.a"), 1, rename_to, "new.a", NULL);
  mlircRewritePatternSetNameLast(set, str("second"));
  mlircRewritePatternSetAddListener(set, record, NULL, NULL);
  return set;
}

Test(conversion_driver, a_dead_end_is_undone_and_the_next_pattern_tried) {
  MlirOperation module = parse("%a = \"old.a\"() : () -> i32");
  CHECK(convert(module, two_ways()));
  CHECK_TEXT(take_text(), "inserted old.dead_end; replacing old.a; erasing old.a; applied first; undone first; "
                          "inserted new.a; replacing old.a; erasing old.a; applied second; ");
  CHECK_IR(module, "%a = \"new.a\"() : () -> i32");
}

Test(conversion_driver, a_disabled_pattern_is_not_tried) {
  MlirRewritePatternSet set = two_ways();
  mlircRewritePatternSetDisable(set, str("old.a/second"));
  CHECK(!convert(parse("%a = \"old.a\"() : () -> i32"), set));
  CHECK(!strstr(take_text(), "second"));
  CHECK_CONTAINS(take_diagnostics(), "one makes 'old.dead_end'");
}

Test(conversion_driver, the_listeners_of_a_rewriter_chain) {
  MlirOperation module = parse("func.func @f() { \"x.a\"() : () -> ()  return }");
  MlirRewriterBase rewriter = mlirIRRewriterCreate(context);
  mlircRewriterBaseAddListener(rewriter, record, "1 ", NULL);
  mlircRewriterBaseAddListener(rewriter, record, "2 ", NULL);
  MlirBlock block = mlirRewriterBaseCreateBlockBefore(rewriter, block_at(find(module, "func.func"), 0), 0, NULL, NULL);
  mlirRewriterBaseEraseBlock(rewriter, block);
  mlirRewriterBaseEraseOp(rewriter, find(module, "x.a"));
  mlirIRRewriterDestroy(rewriter);
  CHECK_TEXT(take_text(), "1 block ; 2 block ; 1 -block ; 2 -block ; 1 erasing x.a; 2 erasing x.a; ");
}

// Depth

enum { DEPTH = 10000 };

static bool count_down(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                       void *left) {
  return rename_to(rewriter, op, count, operands, --*(int *)left ? "old.a" : "new.a");
}

Test(conversion_driver, a_long_chain_of_rewrites_ends_and_an_endless_one_is_refused) {
  int lengths[] = {DEPTH, -1};
  FOR_ROWS(left, lengths) {
    bool ends = *left > 0;
    MlirOperation module = parse("%a = \"old.a\"() : () -> i32");
    MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
    mlircRewritePatternSetAddConversion(set, str("old.a"), 1, count_down, left, NULL);
    CHECK(convert(module, set) == ends);
    CHECK_TEXT(op_names(block_at(module, 0)), ends ? "new.a" : "old.a");
  }
  CHECK_CONTAINS(take_diagnostics(), "have rewritten each other's results");
}

static MlirOperation create_nest(const char *name) {
  MlirOperationState state = mlirOperationStateGet(str(name), nowhere);
  MlirRegion region = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(region, mlirBlockCreate(0, NULL, NULL));
  mlirOperationStateAddOwnedRegions(&state, 1, &region);
  return mlirOperationCreate(&state);
}

// Announces the inner op as changed, so that each rewrite waits for the next.
static bool lower_nest(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                       void *data) {
  (void)count;
  (void)operands;
  (void)data;
  MlirOperation lowered = mlirRewriterBaseInsert(rewriter, create_nest("new.nest"));
  MlirOperation inner = mlirBlockGetFirstOperation(block_at(op, 0));
  mlirRewriterBaseMergeBlocks(rewriter, block_at(op, 0), block_at(lowered, 0), 0, NULL);
  if (inner.ptr) mlirRewriterBaseFinalizeOpModification(rewriter, inner);
  mlirRewriterBaseEraseOp(rewriter, op);
  return true;
}

Test(conversion_driver, a_deep_nest_converts) {
  MlirOperation module = parse(""), op = module;
  for (int i = 0; i < DEPTH; i++) {
    MlirOperation inner = create_nest("old.nest");
    mlirBlockAppendOwnedOperation(block_at(op, 0), inner);
    op = inner;
  }
  MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
  mlircRewritePatternSetAddConversion(set, str("old.nest"), 1, lower_nest, NULL, NULL);
  CHECK(convert(module, set));
  int converted = 0;
  for (op = mlirBlockGetFirstOperation(block_at(module, 0)); op.ptr; op = mlirBlockGetFirstOperation(block_at(op, 0)))
    converted += mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)), str("new.nest"));
  CHECK_INT(converted, DEPTH);
}
