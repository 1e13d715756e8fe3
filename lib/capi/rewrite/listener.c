// mlir-c/RewriteListener.h.
#include "capi/define/define.h"
#include "capi/rewrite/rewrite.h"
#include "ir/context/pin.h"
#include "mlir-c/RewriteListener.h"

typedef struct ForeignListener {
  Listener listener;
  CLOSURE(MlircRewriteListener) hear;
  MlircDestructor release;
} ForeignListener;

// The rewrite that is under way counts on the IR as it is. Under a driver a journal is open, and can put that back.
static void tell(Listener *listener, Op *near, MlircRewriteEvent event) {
  event.size = sizeof event;
  Journal *journal = near ? journal_of(near) : NULL;
  size_t mark = journal ? journal_mark(journal) : 0;
  Op *pinned = near && !journal ? near : NULL;
  PIN_AS(pin, near ? op_context(near) : NULL, pinned);
  CALL(((ForeignListener *)listener)->hear, &event);
  if (!journal || journal_mark(journal) == mark) return;
  journal_undo(journal, mark);
  report_misuse("MlircRewriteListener", HANDLE_OP, near, "a listener has changed the IR");
}

#define OP_EVENT(method, event_kind)                                                                                   \
  static void method(Listener *listener, Op *op) {                                                                     \
    tell(listener, op, (MlircRewriteEvent){.kind = event_kind, .operation = wrap(op)});                                \
  }
OP_EVENT(on_inserted, MlircRewriteOperationInserted)
OP_EVENT(on_moved, MlircRewriteOperationMoved)
OP_EVENT(on_modified, MlircRewriteOperationModified)
OP_EVENT(on_erasing, MlircRewriteOperationErasing)

static void on_replacing(Listener *listener, Op *op, Values values) {
  LOCAL_VEC(ValueVec, list);
  values_append(&list, values);
  tell(listener, op,
       (MlircRewriteEvent){.kind = MlircRewriteOperationReplacing,
                           .operation = wrap(op),
                           .nValues = (intptr_t)list.size,
                           .values = (const MlirValue *)list.items});
}

static void on_block_inserted(Listener *listener, Block *block) {
  tell(listener, block_parent_op(block), (MlircRewriteEvent){.kind = MlircRewriteBlockInserted, .block = wrap(block)});
}

static void on_block_erasing(Listener *listener, Block *block) {
  tell(listener, block_parent_op(block), (MlircRewriteEvent){.kind = MlircRewriteBlockErasing, .block = wrap(block)});
}

static void tell_of_pattern(Listener *listener, MlircRewriteEventKind kind, const PatternEvent *event) {
  tell(listener, event->root,
       (MlircRewriteEvent){.kind = kind,
                           .pattern = wrap_str(str(event->pattern ? event->pattern : "")),
                           .rootName = wrap_str(attr_str(event->op_name)),
                           .location = wrap_location(loc_to_attr(event->loc))});
}

static void on_applied(Listener *listener, const PatternEvent *event) {
  tell_of_pattern(listener, MlircRewritePatternApplied, event);
}

static void on_undone(Listener *listener, const PatternEvent *event) {
  tell_of_pattern(listener, MlircRewritePatternUndone, event);
}

static void append_listener(Listener **chain, MlircRewriteListener hear, void *user, MlircDestructor release) {
  ForeignListener *self = NEW(ForeignListener);
  *self = (ForeignListener){{on_inserted, on_modified, on_erasing, on_moved, on_replacing, on_block_inserted,
                             on_block_erasing, on_applied, .pattern_undone = on_undone},
                            {hear, user},
                            release};
  while (*chain) chain = &(*chain)->next;
  *chain = &self->listener;
}

void destroy_foreign_listeners(Listener *first) {
  while (first) {
    ForeignListener *self = (ForeignListener *)first;
    first = first->next;
    if (self->release) self->release(self->hear.user);
    free(self);
  }
}

void mlircRewritePatternSetAddListener(MlirRewritePatternSet set, MlircRewriteListener listener, void *userData,
                                       MlircDestructor deleteUserData) {
  if (VALID(set) && NOT_NULL(set, listener))
    append_listener(&PATTERNS_OF(set)->listener, listener, userData, deleteUserData);
}

void mlircRewriterBaseAddListener(MlirRewriterBase rewriter, MlircRewriteListener listener, void *userData,
                                  MlircDestructor deleteUserData) {
  if (VALID(rewriter) && NOT_NULL(rewriter, listener) && IS_OWN_REWRITER(rewriter))
    append_listener(&unwrap(rewriter)->listener, listener, userData, deleteUserData);
}

void mlircRewritePatternSetNameLast(MlirRewritePatternSet set, MlirStringRef patternName) {
  if (VALID(set) && VALID_TEXT(patternName) && ENSURE(PATTERNS_OF(set)->patterns.size, set, "'set' has no pattern"))
    vec_last(&PATTERNS_OF(set)->patterns)->name = arena_str(&PATTERNS_OF(set)->arena, unwrap_str(patternName)).data;
}

void mlircOpDefNameLastPattern(MlircOpDef def, MlirStringRef patternName) {
  if (OPEN_OP(def) && VALID_TEXT(patternName) && ENSURE(op_def_of(def)->patterns.size, def, "'def' has no pattern"))
    vec_last(&op_def_of(def)->patterns).name = keep_text(op_def_of(def)->dialect, patternName).data;
}

void mlircRewritePatternSetDisable(MlirRewritePatternSet set, MlirStringRef label) {
  if (VALID(set) && VALID_STRING(set, label)) pattern_set_disable(PATTERNS_OF(set), unwrap_str(label));
}
