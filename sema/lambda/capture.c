// A lambda's captures, and how its body reaches what lies outside it ([expr.prim.lambda.capture]).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lambda/state.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"

Closure *closure_of(const Decl *function) {
    if (!function || function->kind != DECL_FUNCTION || function->function->kind != FUNCTION_METHOD)
        return NULL;
    const Decl *record = function->parent;
    bool is_special = function->function->is_defaulted;
    return record && record->kind == DECL_RECORD && !is_special ? record->record->closure : NULL;
}

Type *closure_this_type(const Closure *closure) { return closure->state->this_type; }

bool is_captureless(const Closure *closure) {
    return !closure->state->syntax->default_capture && !closure->state->syntax->captures.count;
}

Capture *find_capture(const Closure *closure, const Decl *variable) {
    for (uint32_t index = 0; index < closure->captures.count; index++)
        if (closure->captures.items[index].variable == variable) return &closure->captures.items[index];
    return NULL;
}

Capture *add_capture(Sema *sema, Closure *closure, Capture capture, Type *type) {
    if (is_invalid(capture.initializer)) return NULL;
    Decl *record = closure->state->record;
    const char *name = capture.variable && capture.variable->name ? capture.variable->name->text : "this";
    capture.field = add_field(sema, record, NULL, type, record->location);
    capture.field->name = intern(sema->unit, sema_format(sema, "__%s", name));
    capture.field->is_implicit = true;
    list_push(sema->arena, &closure->captures, capture);
    Capture *added = &closure->captures.items[closure->captures.count - 1];
    if (added->location) apply_rule(sema, captured, record, added);
    return added;
}

static Expr *copy_of(Sema *sema, Expr *source, Location location) {
    if (is_invalid(source) ||
        !require_complete(sema, source->type, location, "the variable captured by copy") ||
        !require_concrete(sema, source->type, location) || !use_destructor(sema, source->type, location))
        return expr_invalid(sema);
    return copy_object(sema, source->type, source);
}

// Works out the initialiser where the lambda stands, which may make an enclosing lambda capture too.
static Type *initialize_capture(Sema *sema, Capture *capture, Location location) {
    Decl *variable = capture->variable;
    if (variable && type_is_variable_length(type_without_reference(variable->type)) &&
        !capture->by_reference) {
        capture->initializer =
            expr_error(sema, location, "the variable-length array '%D' cannot be captured by copy", variable);
        return variable->type;
    }
    if (variable && is_bound_bit_field(variable) && capture->by_reference) {
        capture->initializer =
            expr_error(sema, location, "the bit-field '%D' cannot be captured by reference", variable);
        return variable->type;
    }
    Expr *source = variable ? reach_variable(sema, variable, location) : reach_this(sema, location);
    if (!variable && !capture->by_reference) source = expr_dereference(sema, source);
    bool is_bound = variable && (capture->by_reference || source->type->kind == TYPE_FUNCTION);
    capture->initializer = is_bound || capture->by_reference ? source : copy_of(sema, source, location);
    if (is_bound) return type_reference(sema->types, source->type, false);
    // The copy of an enclosing lambda's copy is no more const than the variable was.
    return variable ? type_without_reference(variable->type) : source->type;
}

Capture *capture_entity(Sema *sema, Closure *closure, Decl *variable, bool by_reference, Location location) {
    Capture capture = {.variable = variable, .by_reference = by_reference, .location = location};
    Context inner = sema->context;
    sema->context = closure->state->outer;
    Trial trial;
    if (!location) trial_begin(sema, &trial);
    Type *type = initialize_capture(sema, &capture, location ? location : closure->state->record->location);
    sema->context = inner;
    if (!add_capture(sema, closure, capture, type)) return NULL;
    for (const Type *part = type; type_is_variably_modified(part); part = part->base)
        if (part->kind == TYPE_ARRAY && part->decl && !find_capture(closure, part->decl))
            capture_entity(sema, closure, part->decl, false, closure->state->record->location);
    return find_capture(closure, variable);
}

static Capture *use_capture(Sema *sema, Closure *closure, Decl *variable, Location location) {
    const LambdaState *state = closure->state;
    Capture *capture = find_capture(closure, variable);
    if (capture && !capture->location) {
        capture->location = location;
        apply_rule(sema, captured, state->record, capture);
    }
    if (capture) return capture;
    TokenKind mode = state->syntax->default_capture;
    if (mode && !state->is_closed)
        return capture_entity(sema, closure, variable, !variable || mode == TOKEN_AMPERSAND, location);
    const char *what = variable ? sema_format(sema, "variable '%D'", variable) : "'this'";
    sema_error(sema, location,
               mode ? "%s cannot be captured by this lambda"
                    : "%s cannot be implicitly captured in a lambda with no capture-default specified",
               what);
    if (variable) sema_note(sema, variable->location, "'%D' declared here", variable);
    return NULL;
}

static Expr *captured_field(Sema *sema, const Capture *capture, Location location) {
    return capture ? expr_member(sema, own_object(sema, sema->context.function), capture->field, location)
                   : expr_invalid(sema);
}

// A variable length is read from the variable that the type names, so the lambda sets its own copy of that.
static Expr *captured_variable(Sema *sema, Closure *closure, Decl *variable, Location location) {
    Expr *field = captured_field(sema, use_capture(sema, closure, variable, location), location);
    for (const Type *part = field->type; type_is_variably_modified(part); part = part->base) {
        if (part->kind != TYPE_ARRAY || !part->decl) continue;
        Expr *length = captured_field(sema, find_capture(closure, part->decl), location);
        Expr *own = expr_variable(sema, part->decl, location);
        field = expr_comma(sema, builtin_assignment(sema, TOKEN_ASSIGN, own, length, location), field);
    }
    return field;
}

// An init-capture belongs to its closure.
static bool belongs_elsewhere(const Sema *sema, const Decl *variable) {
    const Decl *owner = variable->parent;
    if (!owner || owner == sema->context.function) return false;
    return owner->kind == DECL_FUNCTION || (owner->kind == DECL_RECORD && owner->record->closure);
}

bool is_local_constant(const Decl *variable) {
    return variable->variable.value && (type_is_reference(variable->type) ||
                                        (variable->type->qualifiers & QUALIFIER_CV) == QUALIFIER_CONST);
}

// [basic.def.odr]/4: a constant needs no capture, and a static twin serves wherever it is read.
static Expr *constant_twin(Sema *sema, Decl *variable, Location location) {
    Decl *twin = hidden_variable(sema, variable->type, variable->location);
    twin->variable = variable->variable;
    twin->variable.storage = STORAGE_STATIC;
    twin->is_constexpr = true;
    twin->alignment = variable->alignment;
    twin->parent = sema->global;
    twin->is_static = true;
    return expr_variable(sema, twin, location);
}

// Only what is done with the constant later shows whether its address matters.
static Expr *reach_constant(Sema *sema, Closure *closure, Decl *variable, Location location) {
    Expr *twin = constant_twin(sema, variable, location);
    if (!closure || closure->state->is_closed || type_is_reference(variable->type)) return twin;
    const Capture *written = find_capture(closure, variable);
    if (written ? written->by_reference : closure->state->syntax->default_capture == TOKEN_AMPERSAND)
        list_push(sema->arena, &closure->state->constants, (NamedConstant){variable, twin});
    return twin;
}

void note_only_read(const Expr *glvalue) {
    while (glvalue->kind == EXPR_MEMBER || glvalue->kind == EXPR_TO_BASE || glvalue->kind == EXPR_RELABEL ||
           glvalue->kind == EXPR_DEREFERENCE || glvalue->kind == EXPR_BINARY || glvalue->kind == EXPR_DECAY)
        glvalue = glvalue->left;
    if (glvalue->kind == EXPR_CONDITIONAL && glvalue->category != PRVALUE) {
        note_only_read(glvalue->left);
        note_only_read(glvalue->right);
    }
    // No other hidden variable is constexpr, and each twin serves one mention.
    if (glvalue->kind == EXPR_VARIABLE && glvalue->decl->is_implicit && glvalue->decl->is_constexpr)
        glvalue->decl->is_used = false;
}

void capture_bound_constants(Sema *sema, Closure *closure) {
    Context saved = sema->context;
    sema->context.function = closure->call;
    list_each(constant, closure->state->constants) {
        if (!constant.twin->decl->is_used) continue;
        Expr *field = captured_variable(sema, closure, constant.variable, constant.twin->location);
        if (!is_invalid(field)) *constant.twin = *field;
    }
    sema->context = saved;
}

Expr *reach_variable(Sema *sema, Decl *variable, Location location) {
    if (sema->context.usage != USAGE_EVALUATED || !belongs_elsewhere(sema, variable))
        return is_bound_bit_field(variable) ? name_bound_bit_field(sema, variable, location)
                                            : expr_variable(sema, variable, location);
    Closure *closure = closure_of(sema->context.function);
    const Capture *written = closure ? find_capture(closure, variable) : NULL;
    // No reference binds to a bit-field, so `[&]` captures the object that holds it.
    if (is_bound_bit_field(variable) && closure && !written &&
        closure->state->syntax->default_capture == TOKEN_AMPERSAND)
        return name_bound_bit_field(sema, variable, location);
    if (is_local_constant(variable) && !(written && written->by_reference && closure->state->is_closed))
        return reach_constant(sema, closure, variable, location);
    Decl *referent = closure && !written ? ask_rule(sema, NULL, fixed_referent, variable) : NULL;
    if (referent)
        return relabeled(sema, name_variable(sema, referent, location), variable->type->base, LVALUE);
    if (closure) return captured_variable(sema, closure, variable, location);
    return expr_error(sema, location, "reference to local variable '%D' declared in an enclosing function",
                      variable);
}

Expr *reach_this(Sema *sema, Location location) {
    Decl *function = sema->context.function, *holder = sema->context.this_holder;
    Closure *closure = holder ? NULL : closure_of(function);
    if (closure) {
        const Capture *capture = use_capture(sema, closure, NULL, location);
        Expr *field = captured_field(sema, capture, location);
        return capture && capture->by_reference ? to_prvalue(sema, field) : expr_address(sema, field);
    }
    if (!holder && function) holder = function->function->this_parameter;
    if (!holder) return expr_error(sema, location, "'this' cannot be used here");
    return to_prvalue(sema, expr_variable(sema, holder, location));
}
