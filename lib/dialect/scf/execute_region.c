// The region that runs once, and may have several blocks.
#include "dialect/cf/cf.h"
#include "dialect/common/unwrapping.h"
#include "dialect/scf/internal.h"
#include "dialect/ub/ub.h"
#include "ir/control_flow.h"
#include "rewrite/flow_patterns.h"

// execute-region ::= (`->` types)? `no_inline`? region attr-dict
static bool parse_execute_region(Parser *p, ParsedOp *op) {
  if (!parse_optional_arrow_types(p, &op->types)) return false;
  if (parse_accept(p, "no_inline")) op->attrs.items[SCF_EXECUTE_REGION_NO_INLINE] = attr_unit(p->context);
  return parse_region(p, parsed_add_region(op), (ParsedArguments){0}) && parse_attr_dict(p, op);
}

static void print_execute_region(Printer *p, Op *op) {
  print_optional_arrow_types(p, op_results(op));
  print_text(p, op_attr(op, SCF_EXECUTE_REGION_NO_INLINE) ? " no_inline " : " ");
  print_region(p, op_region(op, 0), REGION_TERMINATORS);
  print_attr_dict(p, op, ALL_SLOTS);
}

// execute_region { a; yield x } -> a; x
// execute_region { a; unreachable }, whose results are unused -> a
static bool inline_single_block(Rewriter *rewriter, Op *op) {
  if (op_attr(op, SCF_EXECUTE_REGION_NO_INLINE) || !region_has_one_block(op_region(op, 0))) return false;
  Block *block = op_body(op, 0);
  if (op_is(block->last, &scf_yield)) return scf_replace_with_block(rewriter, op, block, (Values){0});
  if (!op_is(block->last, &ub_unreachable) || op_is_used(op) || unwrapping_defines_symbols(op)) return false;
  rewriter_erase(rewriter, block->last);
  rewriter_inline_block(rewriter, block, point_before(op), (Values){0});
  return rewriter_erase(rewriter, op);
}

// execute_region { blocks }, where several blocks are allowed -> the blocks, with each yield a branch to what follows
static bool inline_blocks(Rewriter *rewriter, Op *op) {
  Op *parent = op_parent(op);
  if (op_attr(op, SCF_EXECUTE_REGION_NO_INLINE) || !parent ||
      !(op_as_callable(parent) || op_is(parent, &scf_execute_region)))
    return false;
  Block *before = op->block, *after = rewriter_split_block(rewriter, before, op);
  rewriter->at = point_at_end(before);
  cf_build_br(rewriter, (Jump){.block = op_body(op, 0)});
  FOR_BLOCKS(block, op_region(op, 0)) {
    Op *yield = block->last;
    if (!op_is(yield, &scf_yield)) continue;
    rewriter->at = point_before(yield);
    cf_build_br(WITH_LOC(rewriter, op_loc(yield)), (Jump){after, op_operands(yield)});
    rewriter_erase(rewriter, yield);
  }
  region_splice(after->region, after, op_region(op, 0));
  FOR_VALUES(result, op_results(op)) block_add_arg(after, value_type(result), op_loc(op));
  return rewriter_replace(rewriter, op, block_args(after));
}

static void execute_successors(Op *op, Op *from, UNUSED Attr *const *constants, RegionVec *targets) {
  vec_push(targets, from ? NULL : op_region(op, 0));
}

const OpDef scf_execute_region = {
    .name = "scf.execute_region",
    .signature = "() -> (results: Any...) {no_inline: Unit?} [region: NonEmpty]",
    .traits = RECURSIVE_EFFECTS | NO_REGION_ARGUMENTS,
    .parse = parse_execute_region,
    .print = print_execute_region,
    .patterns = PATTERNS(inline_single_block, inline_blocks, flow_simplify),
    .models = MODELS(MODEL(RegionFlowInterface, .successors = execute_successors)),
};
