// The verifier.
#pragma once

#include "ir/op.h"

// Checks `op` and all inside it, and reports the first fault.
bool op_verify(Op *op);
// The same without isolation and dominance, which an op cannot meet until it is put where its operands are defined.
bool op_verify_unplaced(Op *op);
// The same as the first, and appends the ops whose uses of symbols only a table around `op` can check.
bool op_verify_listing(Op *op, OpVec *symbol_users);
// Appends those ops without checking anything.
void op_list_symbol_users(Op *op, OpVec *symbol_users);
// Checks an op whose children are known to be valid by themselves, and the uses of its symbols by the ops listed.
bool op_verify_around_children(Op *op, const OpVec *symbol_users);
// Checks one op against its signature, traits and `verify` hook, without the ops inside it.
bool op_verify_alone(Op *op);
// The part of that which makes groups and slots safe to read.
bool op_verify_signature(Op *op);

// For IR that is being rewritten, in time that does not depend on its size. Each assumes those before it.
// That its successors are in its region, and its operands in scope. It does not check dominance between blocks.
bool op_verify_place(Op *op);
bool value_is_in_scope(Value *value, Op *user);
// That a block of an op ends as it must.
bool block_verify_alone(Block *block);
// That an op agrees with the ops in its regions, which are valid by themselves.
bool op_verify_regions(Op *op);
