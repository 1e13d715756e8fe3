// The interfaces of memory slots.
#include "interfaces/slot.h"

DEFINE_INTERFACE(SlotAllocation);
DEFINE_INTERFACE(SlotUser);

Slot slot_part(const SlotParts *parts, int64_t index) {
  size_t low = 0;
  for (size_t high = parts->indices.size; high - low > 1;) {
    size_t middle = low + (high - low) / 2;
    if (parts->indices.items[middle] <= index)
      low = middle;
    else
      high = middle;
  }
  return parts->indices.size && parts->indices.items[low] == index ? parts->slots[low] : (Slot){0};
}
