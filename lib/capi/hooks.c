// mlir-c/Hooks.h.
#include "capi/hooks.h"

#include "mlir-c/Hooks.h"

#include <stdio.h>

typedef struct UserData {
  void *data;
  void (*release)(void *data);
} UserData;

static MlircMisuseHook misuse_hook;
static MlircOutOfMemoryHook out_of_memory_hook;
static UserData misuse_user, out_of_memory_user;

static void replace_user_data(UserData *current, UserData next) {
  UserData old = *current;
  *current = next;
  if (old.release) old.release(old.data);
}

void call_misuse_hook(Str message) {
  if (misuse_hook)
    misuse_hook(mlirStringRefCreate(message.data, message.size), misuse_user.data);
  else
    fprintf(stderr, "error: %.*s\n", (int)message.size, message.data);
}

static void call_out_of_memory_hook(size_t wanted) { out_of_memory_hook(wanted, out_of_memory_user.data); }

void mlircSetMisuseHook(MlircMisuseHook hook, void *userData, void (*deleteUserData)(void *)) {
  misuse_hook = hook;
  replace_user_data(&misuse_user, (UserData){userData, deleteUserData});
}

void mlircSetOutOfMemoryHook(MlircOutOfMemoryHook hook, void *userData, void (*deleteUserData)(void *)) {
  out_of_memory_hook = hook;
  mem_set_exhausted_hook(hook ? call_out_of_memory_hook : NULL);
  replace_user_data(&out_of_memory_user, (UserData){userData, deleteUserData});
}
