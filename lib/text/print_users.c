// The comments that list the users of each value.
#include "text/print_state.h"

static void print_users(Printer *p, Value *value) {
  LOCAL_MAP(seen);
  if (!value_is_used(value)) print_text(p, "unused");
  FOR_USES(use, value) {
    if (!map_add(&seen, use_owner(use))) continue;
    if (seen.size > 1) print_text(p, ", ");
    if (use_owner(use)->result_count)
      print_values(p, op_results(use_owner(use)));
    else
      print_op_id(p, use_owner(use));
  }
}

// Whether the comment will list just one name.
static bool has_one_user(Op *op) {
  Op *user = NULL;
  FOR_VALUES(result, op_results(op)) {
    FOR_USES(use, result) {
      if (user && user != use_owner(use)) return false;
      user = use_owner(use);
    }
  }
  return user && user->result_count <= 1 && op->result_count == 1;
}

void print_op_users(Printer *p, Op *op) {
  if (!op->result_count && op->operand_count) {
    print_text(p, " // id: ");
    print_op_id(p, op);
  } else if (op_is_used(op)) {
    print_text(p, has_one_user(op) ? " // user: " : " // users: ");
    FOR_VALUES(result, op_results(op)) {
      if (op->result_count > 1) print_text(p, result_index ? ", (" : "(");
      print_users(p, result);
      if (op->result_count > 1) print_text(p, ")");
    }
  } else if (op->result_count) {
    print_text(p, " // unused");
  }
}

void print_argument_users(Printer *p, Value *argument) {
  print(p, value_is_used(argument) ? "// %V is used by " : "// %V is ", argument);
  print_users(p, argument);
}
