// The enums of the llvm dialect, and the names by which signatures ask for its attributes.
#include "dialect/llvm/internal.h"
#include "dialect/llvm/records.h"

#define CASES(...) {.cases = ENUM_CASES(__VA_ARGS__)}

const EnumDef llvm_icmp_predicates = CASES({"eq", 0}, {"ne", 1}, {"slt", 2}, {"sle", 3}, {"sgt", 4}, {"sge", 5},
                                           {"ult", 6}, {"ule", 7}, {"ugt", 8}, {"uge", 9});
const EnumDef llvm_fcmp_predicates =
    CASES({"_false", 0}, {"oeq", 1}, {"ogt", 2}, {"oge", 3}, {"olt", 4}, {"ole", 5}, {"one", 6}, {"ord", 7}, {"ueq", 8},
          {"ugt", 9}, {"uge", 10}, {"ult", 11}, {"ule", 12}, {"une", 13}, {"uno", 14}, {"_true", 15});
const EnumDef llvm_orderings =
    CASES({"not_atomic", LLVM_NOT_ATOMIC}, {"unordered", LLVM_UNORDERED}, {"monotonic", LLVM_MONOTONIC},
          {"acquire", LLVM_ACQUIRE}, {"release", LLVM_RELEASE}, {"acq_rel", LLVM_ACQ_REL}, {"seq_cst", LLVM_SEQ_CST});
const EnumDef llvm_atomic_operations = CASES(
    {"xchg", 0}, {"add", 1}, {"sub", 2}, {"_and", 3}, {"nand", 4}, {"_or", 5}, {"_xor", 6}, {"max", 7}, {"min", 8},
    {"umax", 9}, {"umin", 10}, {"fadd", 11}, {"fsub", 12}, {"fmax", 13}, {"fmin", 14}, {"uinc_wrap", 15},
    {"udec_wrap", 16}, {"usub_cond", 17}, {"usub_sat", 18}, {"fmaximum", 19}, {"fminimum", 20});
const EnumDef llvm_visibilities = CASES({"", 0}, {"hidden", 1}, {"protected", 2});
const EnumDef llvm_unnamed_addrs = CASES({"", 0}, {"local_unnamed_addr", 1}, {"unnamed_addr", 2});
const EnumDef llvm_rounding_modes =
    CASES({"towardzero", 0}, {"tonearest", 1}, {"upward", 2}, {"downward", 3}, {"tonearestaway", 4}, {"dynamic", 7});
const EnumDef llvm_exception_behaviors = CASES({"ignore", 0}, {"maytrap", 1}, {"strict", 2});

static const EnumDef asm_dialects = CASES({"att", 0}, {"intel", 1});
static const EnumDef comdat_kinds =
    CASES({"any", 0}, {"exactmatch", 1}, {"largest", 2}, {"nodeduplicate", 3}, {"samesize", 4});
static const EnumDef tail_kinds =
    CASES({"none", LLVM_NO_TAIL_HINT}, {"tail", LLVM_TAIL}, {"musttail", LLVM_MUST_TAIL}, {"notail", LLVM_NO_TAIL});
static const EnumDef frame_pointers =
    CASES({"none", 0}, {"non-leaf", 1}, {"all", 2}, {"reserved", 3}, {"non-leaf-no-reserve", 4});
static const EnumDef uwtables = CASES({"none", 0}, {"sync", 1}, {"async", 2});
static const EnumDef linkages =
    CASES({"external", 0}, {"available_externally", 1}, {"linkonce", 2}, {"linkonce_odr", 3}, {"weak", 4},
          {"weak_odr", 5}, {"appending", 6}, {"internal", 7}, {"private", 8}, {"extern_weak", 9}, {"common", 10});

// The values are LLVM's numbers for them.
static const EnumDef conventions = CASES(
    {"ccc", 0}, {"fastcc", 8}, {"coldcc", 9}, {"cc_10", 10}, {"cc_11", 11}, {"anyregcc", 13}, {"preserve_mostcc", 14},
    {"preserve_allcc", 15}, {"swiftcc", 16}, {"cxx_fast_tlscc", 17}, {"tailcc", 18}, {"cfguard_checkcc", 19},
    {"swifttailcc", 20}, {"x86_stdcallcc", 64}, {"x86_fastcallcc", 65}, {"arm_apcscc", 66}, {"arm_aapcscc", 67},
    {"arm_aapcs_vfpcc", 68}, {"msp430_intrcc", 69}, {"x86_thiscallcc", 70}, {"ptx_kernelcc", 71}, {"ptx_devicecc", 72},
    {"spir_funccc", 75}, {"spir_kernelcc", 76}, {"intel_ocl_bicc", 77}, {"x86_64_sysvcc", 78}, {"win64cc", 79},
    {"x86_vectorcallcc", 80}, {"hhvmcc", 81}, {"hhvm_ccc", 82}, {"x86_intrcc", 83}, {"avr_intrcc", 84},
    {"avr_builtincc", 86}, {"amdgpu_vscc", 87}, {"amdgpu_gscc", 88}, {"amdgpu_cscc", 90}, {"amdgpu_kernelcc", 91},
    {"x86_regcallcc", 92}, {"amdgpu_hscc", 93}, {"msp430_builtincc", 94}, {"amdgpu_lscc", 95}, {"amdgpu_escc", 96},
    {"aarch64_vectorcallcc", 97}, {"aarch64_sve_vectorcallcc", 98}, {"wasm_emscripten_invokecc", 99},
    {"amdgpu_gfxcc", 100}, {"m68k_intrcc", 101});

static const EnumDef overflow_flags = {ENUM_CASES({"none", 0}, {"nsw", LLVM_NSW}, {"nuw", LLVM_NUW}), ", "};
static const EnumDef gep_flags = {ENUM_CASES({"none", 0}, {"inbounds", LLVM_GEP_INBOUNDS}, {"inbounds_flag", 1},
                                             {"nusw", LLVM_GEP_NUSW}, {"nuw", LLVM_GEP_NUW}),
                                  "|"};
static const EnumDef fastmath_flags = {
    ENUM_CASES({"none", 0}, {"fast", LLVM_FAST}, {"nnan", LLVM_NNAN}, {"ninf", LLVM_NINF}, {"nsz", LLVM_NSZ},
               {"arcp", LLVM_ARCP}, {"contract", LLVM_CONTRACT}, {"afn", LLVM_AFN}, {"reassoc", LLVM_REASSOC}),
    ", "};

#define ATTR(id, mnemonic, ...) const TermDef llvm_##id##_attr = {.name = "llvm." mnemonic, &llvm_dialect, __VA_ARGS__}

ATTR(fastmath, "fastmath", &fastmath_flags);
ATTR(overflow, "overflow", &overflow_flags);
ATTR(linkage, "linkage", &linkages);
ATTR(cconv, "cconv", &conventions);
ATTR(tail_kind, "tailcallkind", &tail_kinds);
ATTR(frame_pointer, "framePointerKind", &frame_pointers);
ATTR(uwtable, "uwtableKind", &uwtables);
ATTR(comdat, "comdat", &comdat_kinds, .bare = true);
ATTR(undef, "undef", );
ATTR(poison, "poison", );
ATTR(zero, "zero", );

uint32_t llvm_accept_case(Parser *p, const EnumDef *def) {
  uint32_t value = 0;
  if (parser_at_kind(p, TOKEN_WORD) && enum_lookup(def, p->lexer.token.text, &value)) parser_advance(p);
  return value;
}

void llvm_print_case(Printer *p, const EnumDef *def, uint64_t value) {
  if (value) print(p, "%s ", enum_name(def, (uint32_t)value));
}

static bool is_not_negative(Attr *attr) { return attr_int_value(attr) >= 0; }

#define NUMBERED(rule, def) {rule, .enumeration = &(def), .type = type_i64}
#define RECORD_RULE(rule, id) {rule, .def = &llvm_records[id].term}

const AttrRule llvm_attr_rules[] = {
    {"Fastmath", .def = &llvm_fastmath_attr},
    {"Linkage", .def = &llvm_linkage_attr},
    {"Convention", .def = &llvm_cconv_attr},
    {"TailKind", .def = &llvm_tail_kind_attr},
    {"FramePointer", .def = &llvm_frame_pointer_attr},
    {"UnwindTable", .def = &llvm_uwtable_attr},
    {"Wrapping", .enumeration = &overflow_flags, .type = type_i32, .is_native = true},
    {"GepFlags", .enumeration = &gep_flags, .type = type_i32, .is_native = true},
    {"AddressSpace", .accepts = is_not_negative, .type = type_i32, .kind = ATTR_INTEGER},
    NUMBERED("IcmpPredicate", llvm_icmp_predicates),
    NUMBERED("FcmpPredicate", llvm_fcmp_predicates),
    NUMBERED("Ordering", llvm_orderings),
    NUMBERED("AtomicOperation", llvm_atomic_operations),
    NUMBERED("Visibility", llvm_visibilities),
    NUMBERED("UnnamedAddr", llvm_unnamed_addrs),
    NUMBERED("Rounding", llvm_rounding_modes),
    NUMBERED("Exceptions", llvm_exception_behaviors),
    NUMBERED("AsmDialect", asm_dialects),
    NUMBERED("ComdatKind", comdat_kinds),
    RECORD_RULE("AccessGroup", ACCESS_GROUP),
    RECORD_RULE("AliasScope", ALIAS_SCOPE),
    RECORD_RULE("TbaaTag", TBAA_TAG),
    RECORD_RULE("BlockAddress", BLOCK_ADDRESS),
    RECORD_RULE("BlockTag", BLOCK_TAG),
    RECORD_RULE("Dereferenceable", DEREFERENCEABLE),
    RECORD_RULE("LoopAnnotation", LOOP_ANNOTATION),
    RECORD_RULE("MemoryEffects", MEMORY_EFFECTS),
    RECORD_RULE("ModuleFlag", MODULE_FLAG),
    RECORD_RULE("TargetFeatures", TARGET_FEATURES),
    RECORD_RULE("VecTypeHint", VEC_TYPE_HINT),
    RECORD_RULE("VscaleRange", VSCALE_RANGE),
    RECORD_RULE("DebugExpression", DI_EXPRESSION),
    RECORD_RULE("DebugGlobal", DI_GLOBAL_VARIABLE_EXPRESSION),
    RECORD_RULE("DebugLabel", DI_LABEL),
    RECORD_RULE("DebugVariable", DI_LOCAL_VARIABLE),
    {0},
};
