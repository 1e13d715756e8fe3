// The depth and the open terms of a parser or printer, for dialects.
#include "text/nested_terms.h"

#include "text/parser_state.h"
#include "text/print_state.h"

bool parser_enter_term(Parser *p) { return parser_descend(p, &p->state->term_depth); }
void parser_leave_term(Parser *p) { p->state->term_depth--; }
bool printer_enter_term(Printer *p) { return printer_may_descend(p, ++p->state->term_depth); }
void printer_leave_term(Printer *p) { p->state->term_depth--; }

const struct OpenTerm **parser_open_terms(Parser *p) { return &p->state->open_terms; }
const struct OpenTerm **printer_open_terms(Printer *p) { return &p->state->open_terms; }
