// For a dialect whose types or attributes nest without their prefix, and so do not pass through `parse_type` or
// `print_attr`.
#pragma once

#include "text/parser.h"
#include "text/printer.h"

// Count one more level, and report if there are too many. Each call needs one to leave, whatever it returns.
bool parser_enter_term(Parser *p);
void parser_leave_term(Parser *p);
bool printer_enter_term(Printer *p);
void printer_leave_term(Printer *p);

// The place of a list, which the dialect keeps, of the terms that are being parsed or printed and may hold themselves.
const struct OpenTerm **parser_open_terms(Parser *p);
const struct OpenTerm **printer_open_terms(Printer *p);

// The bytes of the current token, a string or symbol. They are in the source or, if it has escapes, in `decoded`.
Str parser_string_value(const Parser *p, Buffer *decoded);

// Whether the current token is an integer that fits. It stays current.
bool parser_peek_uint64(const Parser *p, uint64_t *value);
