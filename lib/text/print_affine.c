// Spells out affine expressions, maps and sets.
#include "ir/terms/affine.h"
#include "text/print_state.h"

typedef struct AffinePrinter {
  Printer *p;
  const Values *operands; // that stand for the variables, if any
  size_t dim_count;
} AffinePrinter;

static void print_leaf(const AffinePrinter *a, AffineExpr *leaf) {
  bool is_dim = leaf->kind == AFFINE_DIM;
  if (affine_is_constant(leaf))
    buffer_int(a->p->out, affine_value(leaf));
  else if (a->operands)
    print(a->p, is_dim ? "%V" : "symbol(%V)",
          values_at(*a->operands, affine_position(leaf) + (is_dim ? 0 : a->dim_count)));
  else
    buffer_format(a->p->out, is_dim ? "d%u" : "s%u", affine_position(leaf));
}

static bool is_negation(AffineExpr *expr) { return expr->kind == AFFINE_MUL && affine_is_value(affine_rhs(expr), -1); }

// Whether it is a constant below zero whose negation is one too.
static bool is_negative(AffineExpr *expr) {
  return affine_is_constant(expr) && affine_value(expr) < 0 && affine_value(expr) != INT64_MIN;
}

static void print_expr(const AffinePrinter *a, AffineExpr *expr, bool binds_tightly);

// ` + term`, or ` - ` and its negation.
static void print_summand(const AffinePrinter *a, AffineExpr *term) {
  if (is_negative(term)) {
    print(a->p, " - %ld", -affine_value(term));
  } else if (term->kind == AFFINE_MUL && is_negative(affine_rhs(term))) {
    print_text(a->p, " - ");
    print_expr(a, affine_lhs(term), !is_negation(term) || affine_lhs(term)->kind == AFFINE_ADD);
    if (!is_negation(term)) print(a->p, " * %ld", -affine_value(affine_rhs(term)));
  } else {
    print_text(a->p, " + ");
    print_expr(a, term, false);
  }
}

static void print_right_side(const AffinePrinter *a, AffineExpr *binary) {
  static const char operators[][11] = {"", " * ", " mod ", " floordiv ", " ceildiv "};
  if (binary->kind == AFFINE_ADD) {
    print_summand(a, affine_rhs(binary));
  } else if (!is_negation(binary)) {
    print_text(a->p, operators[binary->kind - AFFINE_ADD]);
    print_expr(a, affine_rhs(binary), true);
  }
}

// Every operand of an operator but `+` binds tightly, and is put in parentheses unless it is a leaf.
static void print_expr(const AffinePrinter *a, AffineExpr *expr, bool binds_tightly) {
  if (printer_may_descend(a->p, ++a->p->state->term_depth)) {
    LOCAL_VEC(AffineExprVec, edge);
    AffineExpr *leaf = affine_left_edge(expr, &edge);
    FOR_EACH(binary, edge) {
      if (binary_index ? edge.items[binary_index - 1]->kind != AFFINE_ADD : binds_tightly) print_text(a->p, "(");
      if (is_negation(binary)) print_text(a->p, "-");
    }
    print_leaf(a, leaf);
    while (edge.size) {
      print_right_side(a, vec_pop(&edge));
      if (edge.size ? vec_last(&edge)->kind != AFFINE_ADD : binds_tightly) print_text(a->p, ")");
    }
  }
  a->p->state->term_depth--;
}

static void print_list(const AffinePrinter *a, AffineExprs exprs, const bool *is_equality) {
  FOR_EACH(expr, exprs) {
    if (expr_index) print_text(a->p, ", ");
    print_expr(a, expr, false);
    if (is_equality) print_text(a->p, is_equality[expr_index] ? " == 0" : " >= 0");
  }
}

void print_affine_map_of_operands(Printer *p, AffineMap *map, Values operands) {
  print_list(&(AffinePrinter){p, &operands, affine_dim_count(map)}, affine_map_results(map), NULL);
}

static void print_inputs(Printer *p, const Term *map_or_set) {
  print_text(p, "(");
  for (unsigned i = 0; i < affine_dim_count(map_or_set); i++) buffer_format(p->out, i ? ", d%u" : "d%u", i);
  print_text(p, ")");
  for (unsigned i = 0; i < affine_symbol_count(map_or_set); i++) buffer_format(p->out, i ? ", s%u" : "[s%u", i);
  if (affine_symbol_count(map_or_set)) print_text(p, "]");
}

void print_affine(Printer *p, const Term *term) {
  AffinePrinter a = {.p = p};
  if (term->kind < TERM_AFFINE_MAP) {
    print_expr(&a, (AffineExpr *)term, false);
    return;
  }
  bool is_set = term->kind == TERM_INTEGER_SET;
  print_inputs(p, term);
  print_text(p, is_set ? " : (" : " -> (");
  print_list(&a, affine_map_results((AffineMap *)term), is_set ? integer_set_equalities((IntegerSet *)term) : NULL);
  print_text(p, ")");
}
