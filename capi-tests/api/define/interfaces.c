// DefineDialect.h and Reflection.h: interfaces, reflection, and the one-call builder.
#include "define.h"

DEFINING_SUITE(define_interfaces);

static void describe(const char *text) { collect(str(text), NULL); }
static void describe_effect(MlircEffect effect, MlirValue value, void *unused) {
  (void)unused;
  describe(format("%d%s ", effect, value.ptr ? "v" : ""));
}

static void write_anywhere(MlirOperation op, MlircEffectCallback add, void *effects, void *unused) {
  (void)unused;
  if (mlirOperationGetNumAttributes(op)) add(MlircEffectWrite, (MlirValue){NULL}, effects);
}

static bool has_no_attributes(MlirOperation op, void *unused) {
  (void)unused;
  return !mlirOperationGetNumAttributes(op);
}

Test(define_interfaces, effects) {
  add_op("alloc", "() -> (cell: index @allocate)", "attr-dict", 0);
  add_op("get", "(cell: index @read) -> (value: i8)", "$cell attr-dict", 0);
  add_op("set", "(cell: index @write, value: i8)", "operands attr-dict", 0);
  MlircOpDef log = add_op("log", "()", "attr-dict", 0);
  mlircOpDefSetEffects(log, write_anywhere, NULL, NULL);
  mlircOpDefSetSpeculatable(log, has_no_attributes, NULL, NULL);
  finish();
  MlirOperation module = after(
      "cse",
      "%c = d.alloc %dead = d.alloc %a = d.get %c d.log %b = d.get %c d.log {loud} %e = d.get %c d.set %c, %b d.set %c, %e d.set %c, %a");
  CHECK_IR(module, "%c = d.alloc %a = d.get %c d.log {loud} %e = d.get %c d.set %c, %a d.set %c, %e d.set %c, %a");
  CHECK(mlircOperationGetEffects(find(module, "d.get"), describe_effect, NULL) &&
        mlircOperationGetEffects(find(module, "d.log"), describe_effect, NULL));
  CHECK_TEXT(take_text(), "1v 2 ");
  CHECK(!mlircOperationGetEffects(keep(create_op("t.a")), describe_effect, NULL));
  CHECK(!mlircOperationIsSpeculatable(find(module, "d.log")) &&
        mlircOperationIsSpeculatable(find(parse("d.log"), "d.log")));
}

Test(define_interfaces, branches) {
  MlircOpDef op = add_op("fork", "(a: Any..., b: Any...) ^(left, right)",
                         "$left `(` $a `)` $right `(` $b `)` attr-dict `:` type(operands)", MlircTraitTerminator);
  mlircOpDefSetBranch(op, LIST(MlirStringRef, str("a"), str("b")));
  finish();
  MlirOperation module = after(
      "canonicalize",
      "func.func @f(%x: i1, %y: i2) -> i2 { d.fork ^l(%x, %y) ^r(%y) : i1, i2, i2 ^l(%dead: i1, %p: i2): return %p : i2 ^r(%q: i2): return %q : i2 }");
  CHECK_CONTAINS(module, "d.fork ^bb1(%arg1) ^bb2(%arg1) : i2, i2");
  CHECK_INT(mlircOperationGetSuccessorOperands(find(module, "d.fork"), 1).start, 1);
  CHECK_CONTAINS(refusal("func.func @f(%x: i1) { d.fork ^l(%x) ^l() : i1 ^l: return }"), "branches to successor #0");
}

static bool runs_unless_zero(MlirOperation from, intptr_t to, const MlirAttribute *constants, void *unused) {
  (void)unused;
  return !mlirOperationGetNumRegions(from) || to < 0 || !constants[0].ptr || mlirIntegerAttrGetValueInt(constants[0]);
}

static void describe_edge(MlirRegion to, MlircRange passed, MlircRange received, void *unused) {
  (void)unused;
  describe(format("%s %td+%td>%td+%td; ", to.ptr ? "body" : "results", passed.start, passed.count, received.start,
                  received.count));
}

static void check_bounds(MlirValue induction, MlirValueOrAttr lower, MlirValueOrAttr upper, MlirValueOrAttr step,
                         void *unused) {
  (void)unused;
  CHECK(mlirValueIsABlockArgument(induction) && lower.attribute.ptr && upper.value.ptr && step.attribute.ptr);
  describe("bounds");
}

Test(define_interfaces, loops_and_region_edges) {
  MlircOpDef op =
      add_op("repeat", "(count: index, inits: Any...) -> (outs: Any...) {from: Index = 0, by: Index = 1} [body: Block]",
             "$count `(` $inits `)` $body attr-dict `:` functional-type($inits, $outs)", MlircTraitRecursiveEffects);
  mlircOpDefSetImplicitTerminator(op, str("d.yield"));
  mlircOpDefSetLoop(op, str("from"), str("count"), str("by"), str("inits"));
  mlircOpDefSetEdgePredicate(op, runs_unless_zero, NULL, NULL);
  for (int i = 0; i < 4; i++)
    mlircOpDefAddRegionEdge(op, str(i / 2 ? "body" : ""), str(i % 2 ? "" : "body"), str(i / 2 ? "" : "inits"), 1);
  add_op("yield", "(values: Any...)", "($values^ `:` type($values))? attr-dict",
         MlircTraitPure | MlircTraitTerminator | MlircTraitReturnLike);
  finish();
  const char *source =
      "%%n = arith.constant %d : index %%x = arith.constant true d.repeat %%n(%%x) { ^b(%%i: index, %%v: i1): d.yield %s } : (i1) -> i1";
  MlirOperation loop = find(parse(format(source, 3, "%v : i1")), "d.repeat");
  CHECK(mlircOperationGetRegionEdges(loop, (MlirOperation){NULL}, describe_edge, NULL) &&
        mlircOperationGetRegionEdges(loop, find(loop, "d.yield"), describe_edge, NULL));
  CHECK_TEXT(take_text(), "body 1+1>1+1; results 1+1>0+1; body 0+1>1+1; results 0+1>0+1; ");
  mlircOperationGetRegionEdges(find(parse(format(source, 0, "%v : i1")), "d.repeat"), (MlirOperation){NULL},
                               describe_edge, NULL);
  CHECK_TEXT(take_text(), "results 1+1>0+1; ");
  CHECK_CONTAINS(refusal(format(source, 3, "%i : index")), "sends control from region #0");

  MlircRange inits;
  CHECK(mlircOperationGetLoop(loop, &inits, check_bounds, NULL) && inits.start == 1 && inits.count == 1);
  CHECK_TEXT(take_text(), "bounds");
  MlirValue count = mlirOperationGetOperand(loop, 0);
  MlirOperation built = mlircOperationBuild((MlirRewriterBase){NULL}, nowhere, str("d.repeat"), 1, &count, 0, NULL, 0,
                                            NULL, 0, NULL, 0, NULL);
  CHECK_INT(mlirBlockGetNumArguments(block_at(built, 0)), 1);
  CHECK_TEXT(op_names(block_at(built, 0)), "d.yield");
  mlirOperationDestroy(built);
}

static MlirLogicalResult verify_target(MlirOperation op, MlircSymbolTables tables, void *unused) {
  (void)unused;
  MlirOperation target = mlircSymbolTablesLookup(tables, op, mlirOperationGetInherentAttributeByName(op, str("to")));
  return target.ptr ? mlirLogicalResultSuccess() : mlircOperationEmitError(op, str("has no target"));
}

static bool inlines_calls(MlirOperation op, MlirRegion into, void *unused) {
  (void)unused;
  (void)into;
  return !mlirOperationGetNumRegions(op);
}

Test(define_interfaces, calls_symbols_and_inlining) {
  mlircDialectDefAddFunctionOp(dialect, str("fn"));
  mlircOpDefSetCallable(add_op("lambda", "() {type: Type<Function>} [code: Any]", "$type $code attr-dict", 0),
                        str("code"), str("type"));
  MlircOpDef op = add_op("call", "(guard: i1, args: i1...) {to: SymbolRef}", "$to operands attr-dict", 0);
  mlircOpDefSetCall(op, str("to"), str("args"));
  mlircOpDefSetSymbolUseVerifier(op, verify_target, NULL, NULL);
  mlircDialectDefSetInlining(dialect, inlines_calls, NULL, NULL);
  finish();
  MlirOperation module = parse("d.fn private @f(i1) %t = arith.constant true d.call @f %t, %t d.lambda () -> i8 {}");
  MlirValueOrAttr callee;
  MlircRange arguments;
  CHECK(mlircOperationGetCall(find(module, "d.call"), &callee, &arguments) && arguments.start == 1 &&
        arguments.count == 1);
  CHECK_TEXT(callee.attribute, "@f");
  MlirRegion body, top = mlirOperationGetRegion(module, 0);
  MlirType signature;
  CHECK(mlircOperationGetCallable(find(module, "d.fn"), &body, &signature) && !body.ptr &&
        mlircOperationGetCallable(find(module, "d.lambda"), &body, &signature));
  CHECK_TEXT(signature, "() -> i8");
  CHECK(mlircOperationCanBeInlined(find(module, "d.call"), top) &&
        !mlircOperationCanBeInlined(find(module, "d.fn"), top));
  CHECK(mlircOperationCanBeInlined(find(module, "arith.constant"), top) &&
        !mlircOperationCanBeInlined(keep(create_op("t.a")), top));
  CHECK_CONTAINS(refusal("%t = arith.constant true d.call @g %t"), "has no target");
}

Test(define_interfaces, of_the_user) {
  static uint64_t identity;
  static int own_cost = 3, attached_cost = 5;
  MlirTypeID cost = mlirTypeIDCreate(&identity);
  mlircOpDefAddInterface(add_op("op", "()", "attr-dict", 0), cost, &own_cost, NULL);
  finish();
  MlirOperation module = parse("d.op %t = arith.constant true");
  CHECK(mlircOperationGetInterface(find(module, "d.op"), cost) == &own_cost &&
        !mlircOperationGetInterface(find(module, "arith.constant"), cost));
  CHECK(ok(mlircContextAttachInterface(context, str("arith.constant"), cost, &attached_cost)));
  CHECK(mlircOperationGetInterface(find(module, "arith.constant"), cost) == &attached_cost);
  CHECK(mlirOperationImplementsInterface(find(module, "d.op"), cost) &&
        !mlirOperationImplementsInterface(module, cost));
}

Test(define_interfaces, reflection) {
  const char *signature =
      "(a: T @read, b: index?, c: i1...) -> (r: T) {n: I32 = 4} [body: Any] ^(next...) where T: Float";
  add_op("op", signature, "", MlircTraitTerminator);
  finish();
  MlircOpInfo info = mlircContextLookupOpInfo(context, str("d.op"));
  CHECK_TEXT(mlircOpInfoGetName(info), "d.op");
  CHECK_TEXT(mlircOpInfoGetSignature(info), signature);
  CHECK(mlircOpInfoGetTraits(info) == MlircTraitTerminator && mlircOpInfoInfersResultTypes(info) &&
        !mlircOpInfoGetFormat(info).length);
  for (MlircPartKind kind = MlircPartOperand; kind <= MlircPartSuccessor; kind++)
    for (intptr_t i = 0; i < mlircOpInfoGetNumParts(info, kind); i++)
      describe(format("%s:%s:%d:%u ", TEXT(mlircOpInfoGetPartName(info, kind, i)),
                      TEXT(mlircOpInfoGetPartConstraint(info, kind, i)), mlircOpInfoGetPartArity(info, kind, i),
                      mlircOpInfoGetPartEffects(info, kind, i)));
  CHECK_TEXT(take_text(), "a:Float:0:1 b:index:1:0 c:i1:2:0 r:Float:0:0 n:I32:1:0 body::0:0 next::2:0 ");
  CHECK_TEXT(mlircOpInfoGetAttributeDefault(info, 0), "4 : i32");
  CHECK(mlircOpInfoIsNull(mlircContextLookupOpInfo(context, str("d.other"))) &&
        mlircOpInfoIsNull(mlircOperationGetInfo(keep(create_op("t.a")))));
  MlirOperation constant = find(parse("%t = arith.constant true"), "arith.constant");
  CHECK(mlircOpInfoGetTraits(mlircOperationGetInfo(constant)) & MlircTraitConstantLike);
  CHECK_TEXT(mlircValueGetConstant(result_of(constant)), "true");
}

Test(define_interfaces, building_in_one_call) {
  MlirOperation module = parse("func.func @f(%n: index, %c: i1) { return ^next(%v: index): return }"),
                function = find(module, "func.func");
  MlirValue n = mlirBlockGetArgument(block_at(function, 0), 0), c = mlirBlockGetArgument(block_at(function, 0), 1);
  MlirRewriterBase rewriter = mlirIRRewriterCreateFromOp(find(module, "func.return"));
  CHECK(mlircOperationBuild(rewriter, nowhere, str("arith.addi"), LIST(MlirValue, n, n), 0, NULL, 0, NULL, 0, NULL, 0,
                            NULL)
            .ptr);
  CHECK(mlircOperationBuild(rewriter, nowhere, str("scf.for"), LIST(MlirValue, n, n, n), 0, NULL, 0, NULL, 0, NULL, 0,
                            NULL)
            .ptr);
  CHECK(mlircOperationBuild(rewriter, nowhere, str("scf.if"), 1, &c, 0, NULL, 0, NULL, 0, NULL, 0, NULL).ptr);
  MlirBlock targets[] = {block_at(function, 1), block_at(function, 1)};
  MlirValue operands[] = {c, n, n};
  CHECK_NULL(
      mlircOperationBuild(rewriter, nowhere, str("cf.cond_br"), 3, operands, 0, NULL, 0, NULL, 0, NULL, 2, targets));
  CHECK_CONTAINS(take_diagnostics(), "needs 'groupSizes'");
  CHECK_NULL(
      mlircOperationBuild(rewriter, nowhere, str("arith.addi"), 2, operands, 0, NULL, 0, NULL, 0, NULL, 0, NULL));
  CHECK_CONTAINS(take_diagnostics(), "'rhs' to have type 'i1'");
  CHECK(mlircOperationBuild(rewriter, nowhere, str("cf.cond_br"), 3, operands, LIST(intptr_t, 1, 1, 1), 0, NULL, 0,
                            NULL, 2, targets)
            .ptr);
  mlirRewriterBaseEraseOp(rewriter, find(module, "func.return"));
  mlirIRRewriterDestroy(rewriter);
  CHECK_IR(
      module,
      "func.func @f(%n: index, %c: i1) { %s = arith.addi %n, %n : index scf.for %i = %n to %n step %n {} scf.if %c {}"
      " cf.cond_br %c, ^next(%n : index), ^next(%n : index) ^next(%v: index): return }");
}
