// The custom syntax of the IRDL dialect.
#pragma once

#include "text/format.h"

extern const Directive irdl_directives[];
void *irdl_parse_variadicities(Parser *p, const TermDef *def);
void irdl_print_variadicities(Printer *p, const void *array);
