// Liveness: where a value may still be used. A use inside an op counts as a use by that op, so a value from above is
// live throughout a region if the op that holds the region uses it, or if it is live after that op.
//
// Each query walks back from the uses to the definition, and costs no more than those and the blocks between them.
#pragma once

#include "ir/op.h"
#include "support/map.h"

bool value_is_live_in(Value *value, Block *block);
bool value_is_live_out(Value *value, Block *block);
bool value_is_live_after(Value *value, Op *op);
// The last op of the block that uses the value, or NULL.
Op *value_last_user(Value *value, Block *block);

// The values that are live at the start of each block of their own region, among those that were added.
typedef struct LiveIns {
  Map blocks; // -> ValueVec
} LiveIns;

void live_ins_add(LiveIns *live, Value *value);
// In the order of adding.
Values live_ins_of(const LiveIns *live, Block *block);
void live_ins_free(LiveIns *live);
