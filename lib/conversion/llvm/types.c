// The conversion of types to those of LLVM, and the run of a conversion.
#include "conversion/llvm/descriptor.h"
#include "conversion/llvm/run.h"
#include "dialect/common/waiting.h"
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "interfaces/data_layout.h"
#include "support/stack.h"

#if HAS_VECTOR
#include "dialect/vector/transforms/lowering.h"
#endif

static Type *convert(const TypeConverter *self, Type *type);

// A format that LLVM lacks is stored as its bits.
static Type *convert_float(const LlvmRun *run, Type *type) {
  if (llvm_is_float(type)) return type;
  return type_float_kind(type) != FLOAT_TF32 || run->options.stores_tf32 ? type_int(type->context, type_width(type))
                                                                         : NULL;
}

// vector<2x3x4xf32> -> array<2 x array<3 x vector<4xf32>>>
static Type *convert_vector(const TypeConverter *self, Type *type) {
  Type *element = convert(self, type_element(type));
  size_t rank = type_rank(type);
  if (!element || !(type_is_number(element) || llvm_is_ptr(element))) return NULL;
  if (!rank) return type_vector(INTS(1), NULL, element);
  Type *converted =
      type_vector(ints_slice(type_shape(type), rank - 1, 1), type_scalable_dims(type) + rank - 1, element);
  for (size_t dim = rank - 1; converted && dim-- > 0;)
    converted = type_scalable_dims(type)[dim] ? NULL : llvm_array_type(converted, (uint64_t)type_dim(type, dim));
  return converted;
}

static Type *convert_memref(const LlvmRun *run, Type *type) {
  Type *pointer = descriptor_pointer_type(type);
  if (!pointer || !convert(&run->types, type_element(type))) return NULL;
  if (type->kind == TYPE_UNRANKED_MEMREF)
    return llvm_struct_type(type->context, TYPES(run->index, llvm_ptr_type(type->context, 0)), false);
  LOCAL_LAYOUT(layout, type);
  return layout.is_strided ? descriptor_type(pointer, run->index, type_rank(type)) : NULL;
}

static Type *convert_struct(const TypeConverter *self, Context *context, Types members, bool is_packed) {
  LOCAL_VEC(TypeVec, converted);
  FOR_EACH(member, members) {
    bool repeats = member_index && member == members.items[member_index - 1];
    vec_push(&converted, repeats ? vec_last(&converted) : convert(self, member));
    if (!vec_last(&converted)) return NULL;
  }
  return llvm_struct_type(context, converted.span, is_packed);
}

// It gets a new name, under which it can refer to itself. Fails if that name has another body.
static Type *convert_named_struct(const TypeConverter *self, Type *type) {
  Map *open = &((LlvmRun *)self)->open_structs;
  LOCAL_BUFFER(name);
  buffer_format(&name, "_Converted.%S", llvm_struct_name(type));
  Type *named = llvm_named_struct_type(type->context, buffer_view(&name));
  if (!map_add(open, type)) return named;
  Type *body = stack_has_room()
                   ? convert_struct(self, type->context, llvm_struct_members(type), llvm_struct_is_packed(type))
                   : NULL;
  map_remove(open, type);
  return body && llvm_struct_define(named, body) ? named : NULL;
}

static Type *convert_dialect_type(const TypeConverter *self, Type *type) {
  if (llvm_is_compatible(type)) return type;
  if (llvm_is_struct(type) && llvm_struct_is_named(type)) return convert_named_struct(self, type);
  if (llvm_is_struct(type))
    return convert_struct(self, type->context, llvm_struct_members(type), llvm_struct_is_packed(type));
  Type *element = llvm_is_array(type) ? convert(self, type_element(type)) : NULL;
  return element ? llvm_array_type(element, llvm_array_size(type)) : NULL;
}

static Type *convert(const TypeConverter *self, Type *type) {
  const LlvmRun *run = (const LlvmRun *)self;
  if (!stack_allows(type->depth)) return NULL;
  switch (type->kind) {
  case TYPE_INDEX: return run->index;
  case TYPE_INTEGER: return type_int(type->context, type_width(type));
  case TYPE_FLOAT: return convert_float(run, type);
  case TYPE_COMPLEX: return convert_struct(self, type->context, TYPES(type_element(type), type_element(type)), false);
  case TYPE_FUNCTION: return llvm_ptr_type(type->context, 0);
  case TYPE_VECTOR: return convert_vector(self, type);
  case TYPE_MEMREF:
  case TYPE_UNRANKED_MEMREF: return convert_memref(run, type);
  case TYPE_DIALECT: return convert_dialect_type(self, type);
  default: return NULL;
  }
}

// The arguments that stand for a memref, its fields or a bare pointer, become a descriptor.
static bool materialize(const TypeConverter *self, Rewriter *rewriter, const Materialization *wanted, ValueVec *built) {
  Values inputs = wanted->inputs;
  bool is_bare = inputs.size == 1 && llvm_is_ptr(values_type(inputs, 0)) && memref_is_bare(wanted->original);
  if (!type_is_memref(wanted->original) || (inputs.size < 2 && !is_bare)) return false;

  Type *type = convert(self, wanted->original);
  Value *descriptor =
      is_bare ? emit_static_descriptor(rewriter, wanted->original, type, values_at(inputs, 0), values_at(inputs, 0))
              : emit_pack(rewriter, type, inputs);
  vec_push(built, wanted->is_source
                      ? build_as(rewriter, &builtin_unrealized_conversion_cast, wanted->original, descriptor)
                      : descriptor);
  return true;
}

static bool convert_to_one(const TypeConverter *self, Type *type, TypeVec *types) {
  Type *converted = convert(self, type);
  if (converted) vec_push(types, converted);
  return converted;
}

static Legality legality(Op *op, void *user) {
  const LlvmRun *run = user;
  const LlvmTarget *target = &run->target;
  const DialectDef *dialect = op->info->dialect ? op->info->dialect->def : NULL;
  if (dialect == &llvm_dialect || !dialect || (target->only && dialect != target->only)) return LEGAL;
  if (op_is(op, &builtin_unrealized_conversion_cast) && !target->folds_casts) return LEGAL;
  if (run->waiting.size && map_has(&run->waiting, op)) return LEGAL;
  if (op_is(op, &func_call) && !target->lowers_functions) return LEGAL;
  for (const DialectDef *const *legal = target->legal; legal && *legal; legal++)
    if (*legal == dialect) return LEGAL;
  return dialect == target->illegal ? ILLEGAL : LEGALITY_UNKNOWN;
}

PassResult lower_to_llvm(Op *root, const PatternSet *patterns, LlvmOptions options, LlvmTarget target) {
  if (options.index_width < 0 || options.index_width > 128) {
    error_at(op_loc(root), "the index width must be at most 128 bits, not %ld", options.index_width);
    return PASS_FAILED;
  }
#if HAS_VECTOR
  if (target.lowers_vectors && !vector_check_sizes(root)) return PASS_FAILED;
#endif
  DataLayout layout = target.reads_layout ? layout_at(root) : (DataLayout){0};
  unsigned width =
      options.index_width ? (unsigned)options.index_width : layout_index_width(layout, type_index(op_context(root)));
  if (!width || width > INTEGER_WIDTH_LIMIT) {
    error_at(op_loc(root), "the data layout gives an index %u bits, which no integer can stand for", width);
    return PASS_FAILED;
  }
  LlvmRun run = {{.convert = convert_to_one, .materialize = materialize},
                 options,
                 target,
                 .index = type_int(op_context(root), width),
                 .root = root};
  frame_plan_build(&run.frames, root);
  find_waiting_ops(root, &run.waiting);
  bool changed = false;
  bool ok = apply_conversion(root,
                             (ConversionConfig){legality, &run, &run.types, patterns,
                                                .keeps_unknown_ops = target.is_eager, .is_immediate = target.is_eager},
                             &changed);
  symbol_tables_free(&run.tables);
  map_free(&run.open_structs);
  map_free(&run.added_symbols);
  frame_plan_free(&run.frames);
  map_free(&run.waiting);
  return !ok || run.has_failed ? PASS_FAILED : changed ? PASS_CHANGED : PASS_UNCHANGED;
}
