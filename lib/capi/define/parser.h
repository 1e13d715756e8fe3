// The checks of the functions that take an MlircParser.
#pragma once

#include "capi/define/define.h"

static inline PublicParser *public_parser(MlircParser parser) { return parser.ptr; }
static inline Parser *parser_of(MlircParser parser) { return public_parser(parser)->p; }
static inline ParsedOp *op_of(MlircParser parser) { return public_parser(parser)->op; }

// The context that misuse is reported to, and that arguments must have.
#define IN(parser) wrap(parser_of(parser)->context)
// A misuse fails the parse, since the callback may not notice it.
#define OR_GIVE_UP(parser, check) (VALID(parser) && ((check) || parser_give_up(parser_of(parser))))
#define FOR_OP(parser, check)                                                                                          \
  OR_GIVE_UP(parser, ENSURE(op_of(parser), IN(parser), "no operation is being parsed") && (check))
// The same for what adds to the operation directly.
#define FOR_WHOLE_OP(parser, check)                                                                                    \
  FOR_OP(parser,                                                                                                       \
         ENSURE(!public_parser(parser)->directive, IN(parser), "a directive must bind its arguments instead") &&       \
             (check))
#define KNOWN_NAME(parser, name) IN_RANGE(IN(parser), name, public_parser(parser)->names->size)

// Parses into a region without blocks, as mlircParserParseRegion describes.
bool parse_public_region(const char *caller, MlircParser parser, Region *region, intptr_t nArguments,
                         const intptr_t *names, const MlirType *types);
