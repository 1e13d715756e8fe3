// The names of the IR's structs, and the lists of them.
#pragma once

#include "support/vec.h"

typedef struct Context Context;
typedef struct Dialect Dialect;
typedef struct DialectDef DialectDef;
typedef struct Term Term;
typedef struct TermDef TermDef;
typedef struct Type Type;
typedef struct Attr Attr;
typedef struct AffineExpr AffineExpr;
typedef struct AffineMap AffineMap;
typedef struct IntegerSet IntegerSet;
typedef struct Op Op;
typedef struct OpDef OpDef;
typedef struct OpInfo OpInfo;
typedef struct OpState OpState;
typedef struct Block Block;
typedef struct Region Region;
typedef struct Value Value;
typedef struct Use Use;

// Defined in text/ and rewrite/, and named by the hooks of definitions.
typedef struct Parser Parser;
typedef struct ParsedOp ParsedOp;
typedef struct Printer Printer;
typedef struct Namer Namer;
typedef struct Directive Directive;
typedef struct Rewriter Rewriter;
typedef struct Fold Fold;

typedef struct NamedAttr {
  Attr *name; // a string
  Attr *value;
} NamedAttr;

// A fold result, or an entry of a list that mixes static and dynamic numbers. Exactly one field is set.
typedef struct ValueOrAttr {
  Value *value;
  Attr *attr;
} ValueOrAttr;

typedef SPAN(Type *) Types;
typedef SPAN(Attr *) Attrs;
typedef SPAN(NamedAttr) NamedAttrs;
typedef SPAN(AffineExpr *) AffineExprs;
typedef SPAN(Block *) Blocks;
typedef SPAN(Region *) Regions;

typedef VEC_OF(Type *, Types) TypeVec;
typedef VEC_OF(Attr *, Attrs) AttrVec;
typedef VEC_OF(NamedAttr, NamedAttrs) NamedAttrVec;
typedef VEC_OF(AffineExpr *, AffineExprs) AffineExprVec;
typedef VEC_OF(Block *, Blocks) BlockVec;
typedef VEC_OF(Region *, Regions) RegionVec;
typedef VEC(Value *) ValueVec;
typedef VEC(Op *) OpVec;
typedef VEC(Use *) UseVec;
typedef VEC(ValueOrAttr) ValueOrAttrVec;
typedef VEC(bool) BoolVec;

#define TYPES(...) SPAN_LITERAL(Types, Type *, __VA_ARGS__)
#define ATTRS(...) SPAN_LITERAL(Attrs, Attr *, __VA_ARGS__)
#define EXPRS(...) SPAN_LITERAL(AffineExprs, AffineExpr *, __VA_ARGS__)
#define BLOCKS(...) SPAN_LITERAL(Blocks, Block *, __VA_ARGS__)
#define REGIONS(...) SPAN_LITERAL(Regions, Region *, __VA_ARGS__)
