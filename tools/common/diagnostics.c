// Shows the library's diagnostics to the user, at the source positions that their locations lead to.
#include "diagnostics.h"

#include <execinfo.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_CALLERS_SHOWN = 10, MAX_FRAMES_SHOWN = 64, MAX_OTHER_FILE_BYTES = 1 << 26 };

// The first location of the wanted kind at or inside `location`, or null.
static MlirLocation find_location(MlirLocation location, bool (*is_wanted)(MlirLocation)) {
  MlirLocation found = {NULL};
  if (is_wanted(location)) return location;
  if (mlirLocationIsAName(location)) return find_location(mlirLocationNameGetChildLoc(location), is_wanted);
  if (mlirLocationIsACallSite(location)) {
    found = find_location(mlirLocationCallSiteGetCallee(location), is_wanted);
    return found.ptr ? found : find_location(mlirLocationCallSiteGetCaller(location), is_wanted);
  }
  unsigned count = mlirLocationIsAFused(location) ? mlirLocationFusedGetNumLocations(location) : 0;
  if (!count) return found;
  MlirLocation *parts = allocated(calloc(count, sizeof *parts));
  mlirLocationFusedGetLocations(location, parts);
  for (unsigned i = 0; i < count && !found.ptr; i++) found = find_location(parts[i], is_wanted);
  free(parts);
  return found;
}

// The input names the file, so it may be a device or a pipe, which would never end. Those are not read.
static Source *open_other_file(MlirStringRef name) {
  Source *source = allocated(calloc(1, sizeof *source));
  char *path = allocated(strndup(name.length ? name.data : "", name.length));
  struct stat file;
  if (!strcmp(path, "-") || stat(path, &file) || !S_ISREG(file.st_mode) || !file.st_size ||
      file.st_size > MAX_OTHER_FILE_BYTES) {
    source->name = path;
  } else {
    source_read(source, path);
    free(path);
  }
  return source;
}

static Source *find_source(Diagnostics *diagnostics, MlirStringRef name) {
  if (mlirStringRefEqual(name, ref(diagnostics->input->name))) return diagnostics->input;
  for (size_t i = 0; i < diagnostics->num_others; i++)
    if (mlirStringRefEqual(name, ref(diagnostics->others[i]->name))) return diagnostics->others[i];
  Source *source = open_other_file(name);
  APPEND(diagnostics->others, diagnostics->num_others, source);
  return source;
}

Place diagnostics_locate(Diagnostics *diagnostics, MlirLocation location) {
  MlirLocation file = find_location(location, mlirLocationIsAFileLineColRange);
  if (!file.ptr) return (Place){0};
  return (Place){find_source(diagnostics, mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(file))),
                 {(unsigned)mlirLocationFileLineColRangeGetStartLine(file),
                  (unsigned)mlirLocationFileLineColRangeGetStartColumn(file)}};
}

// Shows one diagnostic or note. A location with no position in a file is printed before the message.
static void show_message(Diagnostics *diagnostics, MlirDiagnostic diagnostic, bool with_excerpt) {
  MlirLocation location = mlirDiagnosticGetLocation(diagnostic);
  Place place = diagnostics_locate(diagnostics, location);
  Text message;
  text_open(&message);
  if (!place.source && !mlirLocationIsAUnknown(location)) {
    mlirLocationPrint(location, write_to_file, message.file);
    fputs(": ", message.file);
  }
  mlirDiagnosticPrint(diagnostic, write_to_file, message.file);
  report_heading(place.source, place.position, mlirDiagnosticGetSeverity(diagnostic), text_close(&message));
  if (with_excerpt) report_excerpt(place.source, place.position);
  free(message.data);
}

static void show_callers(Diagnostics *diagnostics, MlirLocation location) {
  for (int i = 0; i < MAX_CALLERS_SHOWN; i++) {
    MlirLocation call = find_location(location, mlirLocationIsACallSite);
    if (!call.ptr) return;
    location = mlirLocationCallSiteGetCaller(call);
    Place place = diagnostics_locate(diagnostics, location);
    if (place.source) report_at(place.source, place.position, MlirDiagnosticNote, "called from");
  }
}

static void show_notes(Diagnostics *diagnostics, MlirDiagnostic diagnostic) {
  MlirLocation previous = mlirDiagnosticGetLocation(diagnostic);
  for (intptr_t i = 0; i < mlirDiagnosticGetNumNotes(diagnostic); i++) {
    MlirDiagnostic note = mlirDiagnosticGetNote(diagnostic, i);
    show_message(diagnostics, note, !mlirLocationEqual(mlirDiagnosticGetLocation(note), previous));
    previous = mlirDiagnosticGetLocation(note);
  }
}

// A handler runs inside the call that reports.
static void show_stack_trace(Diagnostics *diagnostics, MlirLocation location) {
  Place place = diagnostics_locate(diagnostics, location);
  report_heading(place.source, place.position, MlirDiagnosticNote, ref("diagnostic emitted with trace:"));
  void *frames[MAX_FRAMES_SHOWN];
  backtrace_symbols_fd(frames, backtrace(frames, MAX_FRAMES_SHOWN), fileno(stderr));
}

MlirLogicalResult diagnostics_show(MlirDiagnostic diagnostic, void *data) {
  Diagnostics *diagnostics = data;
  if (options_hide(diagnostics->options, mlirDiagnosticGetSeverity(diagnostic))) return mlirLogicalResultSuccess();
  show_message(diagnostics, diagnostic, true);
  if (!options_hide(diagnostics->options, MlirDiagnosticNote)) {
    show_callers(diagnostics, mlirDiagnosticGetLocation(diagnostic));
    if (diagnostics->options->print_stack_trace) show_stack_trace(diagnostics, mlirDiagnosticGetLocation(diagnostic));
    show_notes(diagnostics, diagnostic);
  }
  return mlirLogicalResultSuccess();
}

void diagnostics_free(Diagnostics *diagnostics) {
  for (size_t i = 0; i < diagnostics->num_others; i++) {
    source_free(diagnostics->others[i]);
    free(diagnostics->others[i]);
  }
  free(diagnostics->others);
}
