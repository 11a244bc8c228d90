// Errors that belong to a function, and are printed only if this side emits it.
#include "sema/cuda/state.h"
#include "sema/lambda/lambda.h"

typedef enum MessageKind {
    MESSAGE_ERROR,
    MESSAGE_WARNING,
    MESSAGE_WRONG_SIDE_CALL,
    MESSAGE_NOTE
} MessageKind;

typedef struct Message {
    MessageKind kind;
    Location location;
    const char *text;
} Message;

typedef struct DeferredMessages {
    LIST(Message) messages;
} DeferredMessages;

Timing timing_for(const Sema *sema, Side side) {
    if (!sema->context.function) return TIMING_NEVER;
    Target target = current_target(sema);
    if (target == TARGET_HOST_DEVICE) return sema->dialect->side == side ? TIMING_DEFERRED : TIMING_NEVER;
    return is_device_only(target) == (side == SIDE_DEVICE) ? TIMING_NOW : TIMING_NEVER;
}

static void defer(Sema *sema, const Decl *owner, Message message) {
    CudaState *state = sema->cuda;
    state->open = NULL;
    if (!owner || sema->context.trial) return;
    DeferredMessages *deferred = map_get(&state->deferred, owner);
    if (!deferred)
        map_put(sema->arena, &state->deferred, owner, deferred = arena_new(sema->arena, DeferredMessages));
    list_each(earlier, deferred->messages) if (earlier.location == message.location &&
                                               earlier.text == message.text) return;
    list_push(sema->arena, &deferred->messages, message);
    state->open = deferred;
}

// Interned, so that a repetition is known by its address.
static Message message_new(Sema *sema, MessageKind kind, Location location, const char *text) {
    return (Message){kind, location, intern(sema->unit, text)->text};
}

void defer_error_in(Sema *sema, const Decl *owner, Location location, const char *message) {
    defer(sema, owner, message_new(sema, MESSAGE_ERROR, location, message));
}

void defer_warning_in(Sema *sema, const Decl *owner, Location location, const char *message) {
    defer(sema, owner, message_new(sema, MESSAGE_WARNING, location, message));
}

void defer_wrong_side_call(Sema *sema, Location location, const char *message) {
    defer(sema, sema->context.function, message_new(sema, MESSAGE_WRONG_SIDE_CALL, location, message));
}

void defer_note(Sema *sema, Location location, const char *message) {
    DeferredMessages *open = sema->cuda->open;
    if (open) list_push(sema->arena, &open->messages, (Message){MESSAGE_NOTE, location, message});
}

void error_with_timing(Sema *sema, Timing timing, Location location, const char *message) {
    if (timing == TIMING_NOW) sema_error(sema, location, "%s", message);
    if (timing == TIMING_DEFERRED) defer_error_in(sema, sema->context.function, location, message);
}

void note_with_timing(Sema *sema, Timing timing, Location location, const char *message) {
    if (timing == TIMING_NOW) sema_note(sema, location, "%s", message);
    if (timing == TIMING_DEFERRED) defer_note(sema, location, message);
}

// ---- What this side is known to emit ----

typedef struct Reached {
    Decl *function;
    const struct Reached *caller; // null for a root
    Location location;            // of the call
} Reached;

typedef struct Walk {
    Sema *sema;
    Map seen;
    LIST(Reached *) reached;
} Walk;

static void reach(Walk *walk, Reached step) {
    if (!runs_on_this_side(walk->sema, step.function) || map_get(&walk->seen, step.function)) return;
    Reached *reached = arena_copy(walk->sema->arena, &step, sizeof step);
    map_put(walk->sema->arena, &walk->seen, step.function, reached);
    list_push(walk->sema->arena, &walk->reached, reached);
}

static bool is_root(const Sema *sema, const Decl *decl) {
    if (decl->kind != DECL_FUNCTION || !is_on_this_side(sema, decl->function->target)) return false;
    Linkage linkage = decl_linkage(sema->dialect, decl);
    return decl->function->target == TARGET_GLOBAL || linkage == LINKAGE_EXPORTED || linkage == LINKAGE_KEPT;
}

static void note_callers(Sema *sema, const Reached *reached) {
    for (; reached->caller; reached = reached->caller)
        sema_note(sema, reached->location, "called by '%D'", reached->caller->function);
}

static void report_messages(Sema *sema, const Decl *owner, const Reached *reached) {
    DeferredMessages *deferred = map_get(&sema->cuda->deferred, owner);
    if (!deferred) return;
    list_each(message, deferred->messages) {
        if (message.kind == MESSAGE_NOTE)
            sema_note(sema, message.location, "%s", message.text);
        else if (message.kind == MESSAGE_WARNING)
            sema_warning(sema, WARNING_CUDA, message.location, "%s", message.text);
        else if (message.kind == MESSAGE_WRONG_SIDE_CALL && sema->dialect->permissive)
            sema_warning(sema, WARNING_PERMISSIVE, message.location,
                         "%s; the call stops the program if it is reached", message.text);
        else
            sema_error(sema, message.location, "%s%s", message.text,
                       message.kind == MESSAGE_ERROR ? "" : " [-fpermissive]");
        uint32_t next = message_index + 1;
        if (next == deferred->messages.count || deferred->messages.items[next].kind != MESSAGE_NOTE)
            note_callers(sema, reached);
    }
    deferred->messages.count = 0;
}

void report_deferred_errors(Sema *sema) {
    if (!sema->cuda->deferred.count) return;
    Walk walk = {.sema = sema};
    list_each(decl, sema->definitions) if (is_root(sema, decl)) reach(&walk, (Reached){.function = decl});
    list_each(reached, walk.reached) {
        const Decl *function = reached->function;
        if (closure_of(function)) report_messages(sema, function->parent, reached);
        report_messages(sema, function, reached);
        list_each(use, function->function->uses) {
            if (use.decl->kind == DECL_FUNCTION) reach(&walk, (Reached){use.decl, reached, use.location});
        }
    }
}
