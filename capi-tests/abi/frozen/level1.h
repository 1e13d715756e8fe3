// Declarations as ABI level 1 has them. The files of this folder never change: they stand for binaries that users have.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
  void *ptr;
} Handle;

typedef struct {
  const char *data;
  size_t length;
} Text;

typedef struct {
  int8_t value;
} Result;

typedef struct {
  Handle value, attribute;
} ValueOrAttr;

typedef struct {
  Text name;
  Handle location;
  intptr_t nResults;
  Handle *results;
  intptr_t nOperands;
  Handle *operands;
  intptr_t nRegions;
  Handle *regions;
  intptr_t nSuccessors;
  Handle *successors;
  intptr_t nAttributes;
  void *attributes;
  bool enableResultTypeInference;
} OperationState;

typedef struct {
  size_t size;
  uint32_t abiLevel;
  const char *name;
  Result (*registerAll)(Handle host);
} PluginInfo;

typedef void (*Writer)(Text, void *);
typedef void (*Destructor)(void *);
enum { FOLD_FAILED = 0, FOLD_REPLACED = 2, TRAIT_PURE = 0xC00, OPTION_INTEGER = 1 };

static inline Text text(const char *string) { return (Text){string, strlen(string)}; }

Handle mlirDialectRegistryCreate(void);
void mlirDialectRegistryDestroy(Handle);
void mlirRegisterAllDialects(Handle);
void mlirRegisterAllPasses(void);
Handle mlirContextCreateWithRegistry(Handle, bool);
void mlirContextDestroy(Handle);
Handle mlirOperationCreateParse(Handle, Text, Text);
OperationState mlirOperationStateGet(Text, Handle);
void mlirOperationStateAddOperands(OperationState *, intptr_t, const Handle *);
void mlirOperationStateEnableResultTypeInference(OperationState *);
Handle mlirOperationCreate(OperationState *);
void mlirOperationDestroy(Handle);
void mlirOperationPrint(Handle, Writer, void *);
Handle mlirOperationGetContext(Handle);
Handle mlirOperationGetLocation(Handle);
Handle mlirOperationGetOperand(Handle, intptr_t);
Handle mlirOperationGetResult(Handle, intptr_t);
Handle mlirOperationGetRegion(Handle, intptr_t);
Handle mlirRegionGetFirstBlock(Handle);
Handle mlirBlockGetFirstOperation(Handle);
void mlirOperationSetDiscardableAttributeByName(Handle, Text, Handle);
Handle mlirIndexTypeGet(Handle);
Handle mlirIntegerAttrGet(Handle, int64_t);
int64_t mlirIntegerAttrGetValueInt(Handle);
int mlirOperationFold(Handle, intptr_t, const Handle *, intptr_t, ValueOrAttr *);
Handle mlirIRMappingCreate(void);
void mlirIRMappingDestroy(Handle);
Handle mlirIRMappingLookup(Handle, Handle);
Handle mlirOperationCloneWithMapping(Handle, Handle);
Handle mlirPassManagerCreate(Handle);
void mlirPassManagerDestroy(Handle);
Handle mlirPassManagerGetAsOpPassManager(Handle);
Result mlirParsePassPipeline(Handle, Text, Writer, void *);
Result mlirPassManagerRunOnOp(Handle, Handle);

Result mlircLoadPlugin(Text, Handle, Writer, void *);
Handle mlircDialectDefCreate(Text);
Handle mlircDialectDefAddOp(Handle, Text, Text, Text, uint64_t);
void mlircOpDefSetFold(Handle, int (*)(Handle, const Handle *, ValueOrAttr *, void *), void *, Destructor);
Handle mlircPassDefCreate(Text, Text, Text, Result (*)(Handle, Handle, void *), void *, Destructor);
void mlircPassDefAddOption(Handle, Text, int, Text, Text, Text);
int64_t mlircPassRunGetOption(Handle, Text);
Handle mlircPluginAddDialect(Handle, Handle);
Result mlircPluginAddPass(Handle, Handle);
