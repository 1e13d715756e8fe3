// Which blocks lie on a cycle of their region's control flow graph.
#pragma once

#include "ir/op.h"
#include "support/map.h"

// All zero is one that has looked at no region yet. It holds while no edge changes.
typedef struct Cycles {
  Map regions, cyclic; // sets
} Cycles;

#define LOCAL_CYCLES(name) CLEANUP(cycles_free) Cycles name = {0}

void cycles_free(Cycles *cycles);
// False for a block that the entry does not reach.
bool block_is_on_cycle(Cycles *cycles, Block *block);
