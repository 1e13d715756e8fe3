// mlir-c/Analysis.h: dataflow over a user's domain.
#include "capi/analysis/handle.h"

typedef struct UserDomain {
  MlircDataflowKind kind;
  MlircFactCallback join, widen;
  MlircTransferCallback transfer;
  MlircBoundaryCallback boundary;
  MlircFactConstantCallback constant;
  void *user;
  MlircDestructor release;
  Context *context; // of the run that is under way
  Solver *solver;   // of the last one
} UserDomain;

static UserDomain *domain_of(MlircDataflow dataflow) { return dataflow.ptr; }

// Where the solver needs a fact, one that is unreached says nothing.
static Fact unwrap_fact(MlircFact fact) {
  return fact == MlircFactUnreached ? NULL : (Fact)fact; // NOLINT(performance-no-int-to-ptr)
}

static MlircFact fact_at(const Solver *solver, const void *place) {
  return solver && solver_has_fact(solver, place) ? (MlircFact)solver_fact(solver, place) : MlircFactUnreached;
}

static Fact join_facts(UNUSED Solver *solver, Fact old, Fact other, void *domain) {
  const UserDomain *self = domain;
  return unwrap_fact(self->join((MlircFact)old, (MlircFact)other, self->user));
}

static Fact widen_fact(UNUSED Solver *solver, Fact old, Fact joined, void *domain) {
  const UserDomain *self = domain;
  return unwrap_fact(self->widen((MlircFact)old, (MlircFact)joined, self->user));
}

static void transfer_values(Solver *solver, Op *op, void *domain) {
  const UserDomain *self = domain;
  bool is_backward = self->kind == MlircDataflowSparseBackward;
  Values sources = is_backward ? op_results(op) : op_operands(op);
  Values targets = is_backward ? op_operands(op) : op_results(op);
  LOCAL_VEC(VEC(MlircFact), in);
  LOCAL_VEC(VEC(MlircFact), out);
  FOR_VALUES(source, sources) vec_push(&in, fact_at(solver, source));
  vec_resize(&out, targets.size);
  self->transfer(wrap(op), (intptr_t)in.size, in.items, (intptr_t)out.size, out.items, self->user);
  FOR_EACH(fact, out)
    if (!is_backward || fact != MlircFactUnreached)
      solver_learn(solver, values_at(targets, fact_index), unwrap_fact(fact));
}

static Fact step_over(UNUSED Solver *solver, Op *op, Fact fact, void *domain) {
  const UserDomain *self = domain;
  MlircFact in = (MlircFact)fact, out = MlircFactUnknown;
  self->transfer(wrap(op), 1, &in, 1, &out, self->user);
  return unwrap_fact(out);
}

static Fact boundary_fact(UNUSED Solver *solver, Value *value, void *domain) {
  const UserDomain *self = domain;
  return self->boundary ? unwrap_fact(self->boundary(wrap(value), self->user)) : NULL;
}

static Attr *constant_of_fact(Fact fact, void *domain) {
  const UserDomain *self = domain;
  const char *caller = "mlircDataflowRun";
  Attr *attr = self->constant ? unwrap(self->constant((MlircFact)fact, self->user)) : NULL;
  bool is_usable =
      !attr || ENSURE(attr->context == self->context, wrap(self->context), "a constant has another context");
  return is_usable ? attr : NULL;
}

MlircDataflow mlircDataflowCreate(MlircDataflowKind kind, MlircFactCallback join, MlircTransferCallback transfer,
                                  void *userData, MlircDestructor deleteUserData) {
  if (!IN_RANGE(NOTHING, kind, MlircDataflowDenseBackward + 1) || !NOT_NULL(NOTHING, join) ||
      !NOT_NULL(NOTHING, transfer))
    return (MlircDataflow){NULL};
  UserDomain *self = NEW(UserDomain);
  *self = (UserDomain){kind, .join = join, .transfer = transfer, .user = userData, .release = deleteUserData};
  return (MlircDataflow){self};
}

#define CHANGEABLE(dataflow) (VALID(dataflow) && IS_IDLE(dataflow, domain_of(dataflow)))

void mlircDataflowDestroy(MlircDataflow dataflow) {
  UserDomain *self = domain_of(dataflow);
  if (!self || !CHANGEABLE(dataflow)) return;
  if (self->solver) solver_destroy(self->solver);
  if (self->release) self->release(self->user);
  free(self);
}

void mlircDataflowSetWidening(MlircDataflow dataflow, MlircFactCallback widen) {
  if (CHANGEABLE(dataflow) && NOT_NULL(dataflow, widen)) domain_of(dataflow)->widen = widen;
}

void mlircDataflowSetBoundary(MlircDataflow dataflow, MlircBoundaryCallback boundary) {
  if (CHANGEABLE(dataflow) && NOT_NULL(dataflow, boundary)) domain_of(dataflow)->boundary = boundary;
}

void mlircDataflowSetConstants(MlircDataflow dataflow, MlircFactConstantCallback constant) {
  if (CHANGEABLE(dataflow) && NOT_NULL(dataflow, constant)) domain_of(dataflow)->constant = constant;
}

void mlircDataflowRun(MlircDataflow dataflow, MlircAnalysis analysis) {
  if (!CHANGEABLE(dataflow) || !VALID(analysis)) return;
  UserDomain *self = domain_of(dataflow);
  Op *root = analysis_of(analysis)->root;
  Domain domain = {.is_backward = self->kind == MlircDataflowSparseBackward || self->kind == MlircDataflowDenseBackward,
                   .is_dense = self->kind >= MlircDataflowDenseForward,
                   .join = join_facts,
                   .widen = self->widen ? widen_fact : NULL,
                   .transfer = transfer_values,
                   .step = step_over,
                   .boundary = boundary_fact,
                   .constant = constant_of_fact,
                   .user = self};
  PIN(self);
  PIN_OP(root);
  self->context = op_context(root);
  Solver *solver = solver_run(&domain, root);
  if (self->solver) solver_destroy(self->solver);
  self->solver = solver;
}

MlircFact mlircDataflowGetValueFact(MlircDataflow dataflow, MlirValue value) {
  return VALID(dataflow, value) ? fact_at(domain_of(dataflow)->solver, unwrap(value)) : MlircFactUnknown;
}

MlircFact mlircDataflowGetFactBefore(MlircDataflow dataflow, MlirOperation op) {
  return VALID(dataflow, op) ? fact_at(domain_of(dataflow)->solver, place_before(unwrap(op))) : MlircFactUnknown;
}

MlircFact mlircDataflowGetFactAfter(MlircDataflow dataflow, MlirOperation op) {
  if (!VALID(dataflow, op) || !ATTACHED(op)) return MlircFactUnknown;
  return fact_at(domain_of(dataflow)->solver, place_after(unwrap(op)));
}
