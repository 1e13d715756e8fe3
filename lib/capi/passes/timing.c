// mlir-c/Timing.h.
#include "mlir-c/Timing.h"
#include "capi/passes/pass.h"

MlircTiming mlircTimingCreate(void) { return (MlircTiming){timing_create()}; }

void mlircTimingDestroy(MlircTiming timing) {
  if (timing.ptr) timing_release(timing.ptr);
}

void mlircTimingStart(MlircTiming timing, MlirStringRef name) {
  if (VALID(timing) && VALID_STRING(timing, name)) timing_start_phase(timing.ptr, unwrap_str(name));
}

void mlircTimingStop(MlircTiming timing) {
  if (VALID(timing)) (void)ENSURE(timing_stop_phase(timing.ptr), timing, "no timer of mlircTimingStart is innermost");
}

void mlircPassManagerSetTiming(MlirPassManager passManager, MlircTiming timing) {
  if (VALID(passManager, timing) && IDLE_MANAGER(passManager))
    manager_set_timing(unwrap_manager(passManager), timing.ptr, false);
}

void mlircTimingPrint(MlircTiming timing, MlirPassDisplayMode mode, MlircTimingFormat format,
                      MlirStringCallback callback, void *userData) {
  if (!VALID(timing) || !VALID_MODE(timing, mode) || !IN_RANGE(timing, format, MlircTimingFormatJSON + 1) ||
      !NOT_NULL(timing, callback))
    return;
  LOCAL_OUTPUT(out, callback, userData);
  timing_print(&out, timing.ptr, (ReportLayout)mode, (TimingFormat)format);
}
