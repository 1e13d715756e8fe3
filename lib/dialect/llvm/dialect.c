// The llvm dialect: its lists, and the names that its signatures and formats use.
#include "bytecode/dialect_encoding.h"
#include "dialect/arith/arith.h"
#include "dialect/llvm/internal.h"
#include "dialect/llvm/records.h"

static bool is_plain(Type *type) { return llvm_is_compatible_outside(type) && !llvm_is_aggregate(type); }

static Type *with_flag(Type *type) {
  return llvm_struct_type(type->context, TYPES(type, type_bool(type->context)), false);
}

static const TypeRule type_rules[] = {
    {"Llvm", .accepts = llvm_is_compatible_outside},
    {"LlvmPtr", .accepts = llvm_is_ptr},
    {"LlvmFloat", .accepts = llvm_is_float},
    {"LlvmVector", .accepts = llvm_is_vector},
    {"LlvmAggregate", .accepts = llvm_is_aggregate},
    {"LlvmPlain", .accepts = is_plain},
    {"LlvmLoadable", .accepts = llvm_is_loadable},
    {"LlvmFunction", .accepts = llvm_is_func},
    {"LlvmToken", .means = "'!llvm.token'"},
    {"LlvmInts", .means = "SignlessInteger | LlvmVector<SignlessInteger>"},
    {"LlvmFloats", .means = "LlvmFloat | LlvmVector<LlvmFloat>"},
    {"LlvmPtrs", .means = "LlvmPtr | LlvmVector<LlvmPtr>"},
    {"LlvmMask", .means = "LlvmVector<i1>"},
    {"LlvmBools", .means = "i1 | LlvmMask"},
    {"WithFlag", .derive = with_flag},
    {0},
};

// A directive that only works out a type. It leaves the space that stands before it.
static void print_nothing(UNUSED Printer *p, UNUSED Op *op, UNUSED const PrintArg *args) {}

// properties ::= (`<` dictionary `>`)?
static bool parse_properties(Parser *p, ParsedOp *op, UNUSED ParseArg *args) {
  return !parse_accept(p, "<") || (parse_attr_entries(p, &op->named) && parse_expect(p, ">"));
}

static void print_properties(Printer *p, Op *op, UNUSED const PrintArg *args) {
  LOCAL_VEC(NamedAttrVec, attrs);
  op_inherent_attrs(op, &attrs);
  print(p, " <%T>", attr_dictionary(p->context, attrs.span));
}

static const Directive directives[] = {
    {"Predicate", .parse = llvm_parse_predicate, .print = llvm_print_predicate},
    {"GepIndices", .parse = llvm_parse_gep_indices, .print = llvm_print_gep_indices},
    {"MemberType", .parse = llvm_parse_member_type, .print = print_nothing},
    {"ShuffleType", .parse = llvm_parse_shuffle_type, .print = print_nothing},
    {"Properties", .parse = parse_properties, .print = print_properties},
    {0},
};

// part ::= `e` | `E` | `m:` letter | (`ni` | `Fi` | `Fn` | letter) numbers, with `:` between them
static bool is_layout_part(Str part) {
  if (!part.size || !strchr("eEmniFpvfasSPAG", *part.data)) return false;
  if (*part.data == 'e' || *part.data == 'E') return part.size == 1;
  if (*part.data == 'm') return part.size == 3 && part.data[1] == ':' && strchr("elomxwa", part.data[2]);
  size_t letters = 1;
  while (letters < part.size && is_letter(part.data[letters])) letters++;
  return letters + strspn(part.data + letters, "0123456789:") >= part.size && is_digit(part.data[part.size - 1]);
}

static bool verify_attr(Op *op, NamedAttr attr) {
  if (!str_is(attr_str(attr.name), "llvm.data_layout")) return true;
  if (attr.value->kind != ATTR_STRING) return op_error(op, "needs a string as its %T", attr.name);
  for (Str rest = attr_str(attr.value); rest.size;) {
    Str part = str_before(rest, '-');
    if (!is_layout_part(part)) return op_error(op, "has '%S' in its data layout, which LLVM does not know", part);
    rest = str_skip(rest, MIN(part.size + 1, rest.size));
  }
  return true;
}

#define RECORD_TERM(sort) , &llvm_records[sort].term

const DialectDef llvm_dialect = {
    .name = "llvm",
    .ops = LLVM_OPS,
    .types =
        TERM_DEFS(&llvm_ptr_def, &llvm_array_def, &llvm_struct_def, &llvm_func_def, &llvm_target_def, &llvm_void_def,
                  &llvm_token_def, &llvm_label_def, &llvm_metadata_def, &llvm_ppc_fp128_def, &llvm_x86_amx_def),
    .needs = DIALECTS(&arith_dialect),
    .attrs =
        TERM_DEFS(&llvm_fastmath_attr, &llvm_overflow_attr, &llvm_linkage_attr, &llvm_cconv_attr, &llvm_tail_kind_attr,
                  &llvm_frame_pointer_attr, &llvm_uwtable_attr, &llvm_comdat_attr, &llvm_undef_attr, &llvm_poison_attr,
                  &llvm_zero_attr ENCODED_RECORDS(RECORD_TERM) OTHER_RECORDS(RECORD_TERM)),
    .type_rules = type_rules,
    .attr_rules = llvm_attr_rules,
    .directives = directives,
    .materialize = llvm_materialize,
    .verify_attr = verify_attr,
    .can_inline = llvm_can_inline,
    .models = MODELS(SHARED_MODEL(InliningInterface, &llvm_inlining),
                     SHARED_MODEL(ArgumentAttrInterface, &llvm_parameter_attrs),
                     SHARED_MODEL(AttrEncoding, &llvm_attr_encoding)),
};
