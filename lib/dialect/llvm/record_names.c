// The names of the numbers in records, most of them DWARF's.
#include "dialect/llvm/records.h"

// Each list has names for numbers that count up from zero or, for flags, for bits. `=N` jumps to hexadecimal N, and
// `name*` stands for the 32 names `name0` to `name31`.
static const struct Names {
  char prefix[9];
  const char *list;
} names[SORT_COUNT - SORT_DWARF_TAG] = {
    {"DW_TAG_",
     "null array_type class_type entry_point enumeration_type formal_parameter =8 imported_declaration =a label "
     "lexical_block =d member =f pointer_type reference_type compile_unit string_type structure_type =15 "
     "subroutine_type typedef union_type unspecified_parameters variant common_block common_inclusion inheritance "
     "inlined_subroutine module ptr_to_member_type set_type subrange_type with_stmt access_declaration base_type "
     "catch_block const_type constant enumerator file_type friend namelist namelist_item packed_type subprogram "
     "template_type_parameter template_value_parameter thrown_type try_block variant_part variable volatile_type "
     "dwarf_procedure restrict_type interface_type namespace imported_module unspecified_type partial_unit "
     "imported_unit =3f condition shared_type type_unit rvalue_reference_type template_alias coarray_type "
     "generic_subrange dynamic_type atomic_type call_site call_site_parameter skeleton_unit immutable_type "
     "=4081 MIPS_loop =4101 format_label function_template class_template GNU_BINCL GNU_EINCL "
     "GNU_template_template_param GNU_template_parameter_pack GNU_formal_parameter_pack GNU_call_site "
     "GNU_call_site_parameter =4200 APPLE_property SUN_function_template SUN_class_template "
     "SUN_struct_template SUN_union_template SUN_indirect_inheritance SUN_codeflags SUN_memop_info SUN_omp_child_func "
     "SUN_rtti_descriptor SUN_dtor_info SUN_dtor SUN_f90_interface SUN_fortran_vax_structure =42ff SUN_hi "
     "LLVM_ptrauth_type =5101 ALTIUM_circ_type ALTIUM_mwa_circ_type ALTIUM_rev_carry_type =5111 ALTIUM_rom "
     "=6000 LLVM_annotation =8004 GHS_namespace GHS_using_namespace GHS_using_declaration GHS_template_templ_param "
     "=8765 UPC_shared_type UPC_strict_type UPC_relaxed =a000 PGI_kanji_type =a020 PGI_interface_block =b000 "
     "BORLAND_property BORLAND_Delphi_string BORLAND_Delphi_dynamic_array BORLAND_Delphi_set BORLAND_Delphi_variant"},
    {"DW_ATE_", "=1 address boolean complex_float float signed signed_char unsigned unsigned_char imaginary_float "
                "packed_decimal numeric_string edited signed_fixed unsigned_fixed decimal_float UTF UCS ASCII "
                "=81 HP_complex_float HP_float128 HP_complex_float128 HP_floathpintel HP_imaginary_float90 "
                "HP_imaginary_float128"},
    {"DW_LANG_",
     "=1 C89 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99 Ada95 Fortran95 PLI "
     "ObjC ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell C_plus_plus_03 C_plus_plus_11 OCaml Rust C11 Swift "
     "Julia Dylan C_plus_plus_14 Fortran03 Fortran08 RenderScript BLISS Kotlin Zig Crystal =2a C_plus_plus_17 "
     "C_plus_plus_20 C17 Fortran18 Ada2005 Ada2012 HIP Assembly C_sharp Mojo GLSL GLSL_ES HLSL OpenCL_CPP "
     "CPP_for_OpenCL SYCL =3d Metal =40 Ruby Move Hylo =8001 Mips_Assembler =8e57 GOOGLE_RenderScript "
     "=b000 BORLAND_Delphi"},
    {"DW_CC_", "=1 normal program nocall pass_by_reference pass_by_value =40 GNU_renesas_sh GNU_borland_fastcall_i386 "
               "=b0 BORLAND_safecall BORLAND_stdcall BORLAND_pascal BORLAND_msfastcall BORLAND_msreturn "
               "BORLAND_thiscall BORLAND_fastcall =c0 LLVM_vectorcall LLVM_Win64 LLVM_X86_64SysV LLVM_AAPCS "
               "LLVM_AAPCS_VFP LLVM_IntelOclBicc LLVM_SpirFunction LLVM_DeviceKernel LLVM_Swift LLVM_PreserveMost "
               "LLVM_PreserveAll LLVM_X86RegCall LLVM_M68kRTD LLVM_PreserveNone LLVM_RISCVVectorCall LLVM_SwiftTail "
               "LLVM_RISCVVLSCall =ff GDB_IBM_OpenCL"},
    {"DW_OP_",
     "=3 addr =6 deref =8 const1u const1s const2u const2s const4u const4s const8u const8s constu consts dup drop over "
     "pick swap rot xderef abs and div minus mod mul neg not or plus plus_uconst shl shr shra xor bra eq ge gt le lt "
     "ne skip lit* reg* breg* regx fbreg bregx piece deref_size xderef_size nop push_object_address call2 call4 "
     "call_ref form_tls_address call_frame_cfa bit_piece implicit_value stack_value implicit_pointer addrx constx "
     "entry_value const_type regval_type deref_type xderef_type convert reinterpret =e0 GNU_push_tls_address "
     "HP_is_value HP_fltconst4 HP_fltconst8 HP_mod_range HP_unmod_range HP_tls =e8 INTEL_bit_piece LLVM_user "
     "=ed WASM_location WASM_location_int =f0 APPLE_uninit =f2 GNU_implicit_pointer GNU_entry_value "
     "=f8 PGI_omp_thread_num "
     "=fb GNU_addr_index GNU_const_index =1000 LLVM_fragment LLVM_convert LLVM_tag_offset "
     "LLVM_entry_value LLVM_implicit_pointer LLVM_arg LLVM_extract_bits_sext LLVM_extract_bits_zext"},
    {"", "Private Protected FwdDecl AppleBlock ReservedBit4 Virtual Artificial Explicit Prototyped ObjcClassComplete "
         "ObjectPointer Vector StaticMember LValueReference RValueReference ExportSymbols SingleInheritance "
         "=10 MultipleInheritance =10 VirtualInheritance =12 "
         "IntroducedVirtual BitField NoReturn =16 TypePassByValue TypePassByReference EnumClass Thunk NonTrivial "
         "BigEndian LittleEndian AllCallsDescribed =0 Bit0 Bit1"},
    {"", "Virtual PureVirtual LocalToUnit Definition Optimized Pure Elemental Recursive MainSubprogram Deleted =b "
         "ObjCDirect"},
    {"", "None Full LineTablesOnly DebugDirectivesOnly"},
    {"", "Default GNU None Apple"},
    {"", "none read write readwrite"},
    {"", "=1 error warning require override append append_unique max min"},
    {"", "SampleProfile InstrProf CSInstrProf"},
};

enum { RUN_LENGTH = 32, DI_PUBLIC = 3, DI_INHERITANCE_BIT = 16 };

// Goes through a list. `number` is that of `name`, which has the star if it is a run.
typedef struct NameCursor {
  const char *rest;
  Str name;
  uint64_t number, next;
} NameCursor;

static bool is_run(Str name) { return name.data[name.size - 1] == '*'; }

static bool advance(NameCursor *c) {
  if (*c->rest == '=') {
    char *end;
    c->next = strtoull(c->rest + 1, &end, 16);
    c->rest = end + 1;
  }
  c->name = (Str){c->rest, strcspn(c->rest, " ")};
  if (!c->name.size) return false;
  c->rest += c->name.size + (c->rest[c->name.size] == ' ');
  c->number = c->next;
  c->next += is_run(c->name) ? RUN_LENGTH : 1;
  return true;
}

#define FOR_NAMES(cursor, sort)                                                                                        \
  for (NameCursor cursor = {.rest = names[(sort) - SORT_DWARF_TAG].list}; advance(&cursor);)

static bool has_flags(Sort sort) { return sort == SORT_DI_FLAGS || sort == SORT_SUBPROGRAM_FLAGS; }

static bool append_flags(Buffer *out, Sort sort, uint64_t value, const char *prefix, const char *separator) {
  size_t start = out->size;
  if (sort == SORT_DI_FLAGS && (value & DI_PUBLIC) == DI_PUBLIC) {
    buffer_format(out, "%sPublic", prefix);
    value -= DI_PUBLIC;
  }
  FOR_NAMES(c, sort) {
    if (!(value >> c.number & 1)) continue;
    buffer_format(out, "%s%s%S", out->size > start ? separator : "", prefix, c.name);
    if (*prefix || c.number != DI_INHERITANCE_BIT) value ^= 1ULL << c.number; // MLIR gives that bit all three names
  }
  return true;
}

bool sort_append_name(Buffer *out, Sort sort, uint64_t value, const char *prefix, const char *separator) {
  if (has_flags(sort)) return append_flags(out, sort, value, prefix, separator);
  FOR_NAMES(c, sort) {
    if (value < c.number || value >= c.next) continue;
    buffer_format(out, "%s%s%S", prefix, names[sort - SORT_DWARF_TAG].prefix, str_before(c.name, '*'));
    if (is_run(c.name)) buffer_uint(out, value - c.number);
    return true;
  }
  return false;
}

// Whether `name` is one of a run, and which.
static bool find_in_run(Str run, Str name, uint64_t *offset) {
  for (*offset = 0; str_starts_with(name, str_before(run, '*')) && *offset < RUN_LENGTH; ++*offset) {
    LOCAL_BUFFER(digits);
    buffer_uint(&digits, *offset);
    if (str_equal(str_skip(name, run.size - 1), buffer_view(&digits))) return true;
  }
  return false;
}

bool sort_lookup_name(Sort sort, Str name, uint64_t *value) {
  Str prefix = str(names[sort - SORT_DWARF_TAG].prefix);
  if (!str_starts_with(name, prefix)) return false;
  name = str_skip(name, prefix.size);
  *value = str_is(name, "Public") ? DI_PUBLIC : 0;
  if (sort == SORT_DI_FLAGS && (*value || str_is(name, "Zero"))) return true;
  FOR_NAMES(c, sort) {
    uint64_t offset = 0;
    if (is_run(c.name) ? !find_in_run(c.name, name, &offset) : !str_equal(c.name, name)) continue;
    *value = has_flags(sort) ? 1ULL << c.number : c.number + offset;
    return true;
  }
  return false;
}
