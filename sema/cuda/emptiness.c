// Empty constructors and destructors: those that a device-side variable can do without.
#include "sema/cuda/state.h"
#include "sema/evaluate/evaluate.h"

static const Obstacle none;

// What is written between the braces is a block inside that of the parameters.
static bool has_no_statements(const Stmt *body) {
    list_each(statement, body->statements) if (statement->kind != STMT_BLOCK ||
                                               statement->statements.count) return false;
    return true;
}

static Obstacle obstacle_at(Sema *sema, const Decl *function, const char *reason) {
    const char *kind = function->function->kind == FUNCTION_CONSTRUCTOR ? "constructor" : "destructor";
    return (Obstacle){function->location,
                      sema_format(sema, "the %s of '%T' %s", kind, function->parent->type, reason)};
}

// What the two kinds have in common.
static Obstacle own_obstacle(Sema *sema, Decl *function, Location location) {
    if (!require_definition(sema, function, location))
        return obstacle_at(sema, function, "is not defined before the variable");
    if (function->type->list.count) return obstacle_at(sema, function, "has parameters");
    if (!has_no_statements(function->function->body))
        return obstacle_at(sema, function, "has a body that is not '{}'");
    if (function->parent->record->is_dynamic)
        return obstacle_at(sema, function, "belongs to a class with a virtual function or base");
    return none;
}

static Obstacle constructor_obstacle(Sema *sema, Decl *constructor, Location location) {
    Obstacle obstacle = own_obstacle(sema, constructor, location);
    if (obstacle.reason || constructor->parent->record->is_union) return obstacle;
    list_each(initializer, constructor->function->initializers) {
        obstacle = construction_obstacle(sema, initializer.value, true);
        if (!obstacle.reason) continue;
        if (obstacle.location != initializer.value->location) return obstacle;
        if (initializer.field)
            obstacle.reason = sema_format(sema, "member '%D' of '%T' is initialized here", initializer.field,
                                          constructor->parent->type);
        return obstacle;
    }
    return none;
}

Obstacle construction_obstacle(Sema *sema, const Expr *initializer, bool is_subobject) {
    if (!initializer || is_invalid(initializer)) return none;
    if (initializer->kind == EXPR_RELABEL)
        return construction_obstacle(sema, initializer->left, is_subobject);
    if (initializer->kind == EXPR_CONSTRUCT && initializer->decl)
        return constructor_obstacle(sema, initializer->decl, initializer->location);
    // `Base()` and `member()` name a class's trivial constructor.
    bool names_trivial_constructor = is_subobject && initializer->type->kind == TYPE_RECORD;
    if (initializer->kind == EXPR_CONSTRUCT && (!initializer->zeroes_first || names_trivial_constructor))
        return none;
    if (initializer->kind == EXPR_ZERO && names_trivial_constructor) return none;
    if (initializer->kind == EXPR_AGGREGATE && !initializer->aggregate->elements.count &&
        initializer->aggregate->filler)
        return construction_obstacle(sema, initializer->aggregate->filler, is_subobject);
    return (Obstacle){initializer->location, "a value is given here"};
}

Obstacle destruction_obstacle(Sema *sema, Type *type, Location location) {
    Decl *destructor = type_is_reference(type) ? NULL : type_destructor(type);
    if (!destructor) return none;
    Obstacle obstacle = own_obstacle(sema, destructor, location);
    const Record *record = destructor->parent->record;
    if (record->is_union) return obstacle;
    list_each(base, record->bases) if (!obstacle.reason) obstacle =
        destruction_obstacle(sema, base.record->type, location);
    list_each(field, record->fields) if (!obstacle.reason) obstacle =
        destruction_obstacle(sema, field->type, location);
    return obstacle;
}
