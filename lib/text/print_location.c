// Spells out locations, in the form that parses or in the pretty one that does not.
#include "text/print_state.h"

static void print_inner(Printer *p, Attr *location, bool by_alias);
static bool is_pretty(const Printer *p) { return p->state->flags.pretty_debug_info; }

static void print_file(Printer *p, Attr *location) {
  (is_pretty(p) ? buffer_str : buffer_quoted)(p->out, attr_str(location_string(location)));
  FileRange range = location_range(location);
  buffer_format(p->out, ":%u:%u", range.line, range.column);
  if (range.end_line != range.line)
    buffer_format(p->out, " to %u:%u", range.end_line, range.end_column);
  else if (range.end_column != range.column)
    buffer_format(p->out, " to :%u", range.end_column);
}

static void print_name(Printer *p, Attr *location) {
  buffer_quoted(p->out, attr_str(location_string(location)));
  if (location_child(location)->kind == LOC_UNKNOWN) return;
  print_text(p, "(");
  print_inner(p, location_child(location), true);
  print_text(p, ")");
}

static void print_call_site(Printer *p, Attr *callee, Attr *caller) {
  print_text(p, is_pretty(p) ? "" : "callsite(");
  print_inner(p, callee, true);
  print_text(p, is_pretty(p) && !(callee->kind == LOC_NAME && caller->kind == LOC_FILE) ? "\n at " : " at ");
  print_inner(p, caller, true);
  print_text(p, is_pretty(p) ? "" : ")");
}

static void print_fused(Printer *p, Attr *location) {
  print_text(p, is_pretty(p) ? "" : "fused");
  if (location_metadata(location)) print(p, "<%T>", location_metadata(location));
  print_text(p, "[");
  FOR_EACH(member, location_members(location)) {
    if (member_index) print_text(p, ", ");
    print_inner(p, member, true);
  }
  print_text(p, "]");
}

static void print_inner(Printer *p, Attr *location, bool by_alias) {
  if (by_alias && print_alias(p, location)) return;
  if (printer_may_descend(p, ++p->state->term_depth)) {
    switch (location->kind) {
    case LOC_FILE: print_file(p, location); break;
    case LOC_NAME: print_name(p, location); break;
    case LOC_CALL_SITE: print_call_site(p, location_callee(location), location_caller(location)); break;
    case LOC_FUSED: print_fused(p, location); break;
    default: print_text(p, is_pretty(p) ? "[unknown]" : "unknown");
    }
  }
  p->state->term_depth--;
}

void print_location(Printer *p, Attr *location, bool by_alias) {
  print_text(p, is_pretty(p) ? "" : "loc(");
  print_inner(p, location, by_alias && !is_pretty(p));
  print_text(p, is_pretty(p) ? "" : ")");
}
