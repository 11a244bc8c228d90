// Conversions between classes and their bases ([conv.ptr], [conv.mem], [expr.static.cast]).
#include "sema/class/parts.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/statement/statement.h"

typedef LIST(const Base *) Path;

bool class_derives_from(const Decl *derived, const Decl *base) {
    if (derived == base) return true;
    list_each(direct, derived->record->bases) if (class_derives_from(direct.record, base)) return true;
    return false;
}

bool is_derived_from(Sema *sema, Type *derived, Type *base) {
    if (derived->kind != TYPE_RECORD || base->kind != TYPE_RECORD || derived->decl == base->decl)
        return false;
    complete_type(sema, derived, sema->unit->progress);
    return class_derives_from(derived->decl, base->decl);
}

bool is_virtual_base(const Decl *derived, const Decl *base) {
    list_each(direct, derived->record->bases) {
        if (direct.is_virtual ? class_derives_from(direct.record, base)
                              : is_virtual_base(direct.record, base))
            return true;
    }
    return false;
}

static unsigned count_subobjects(Sema *sema, const Decl *record, const Decl *base, DeclList *shared) {
    unsigned count = record == base;
    list_each(direct, record->record->bases) {
        bool is_counted = false;
        if (direct.is_virtual) list_each(known, *shared) is_counted |= known == direct.record;
        if (is_counted) continue;
        if (direct.is_virtual) list_push(sema->arena, shared, direct.record);
        count += count_subobjects(sema, direct.record, base, shared);
    }
    return count;
}

static bool is_ambiguous_base(Sema *sema, Decl *derived, Decl *base) {
    return count_subobjects(sema, derived, base, &(DeclList){0}) > 1;
}

// A virtual base is reached in one step, from the complete class.
static Path find_path(Sema *sema, const Decl *derived, const Decl *base) {
    Path path = {0};
    for (const Decl *record = derived; record != base;) {
        const Base *step = record->record->bases.items;
        while (!class_derives_from(step->record, base)) step++;
        record = step->record;
        if (step->is_virtual) {
            path.count = 0;
            list_each(shared, derived->record->virtual_bases) if (shared.record == record) step =
                &derived->record->virtual_bases.items[shared_index];
        }
        list_push(sema->arena, &path, step);
    }
    return path;
}

static bool check_conversion(Sema *sema, Decl *derived, Decl *base, bool checks_access, Location location) {
    if (is_ambiguous_base(sema, derived, base))
        sema_error(sema, location, "'%Q' is an ambiguous base of '%Q'", base, derived);
    else if (checks_access && !base_is_accessible(sema, derived, base))
        sema_error(sema, location, "'%Q' is an inaccessible base of '%Q'", base, derived);
    else
        return true;
    return false;
}

static Decl *class_within(const Type *type) {
    if (type->kind == TYPE_MEMBER_POINTER) return type->other->decl;
    return type->kind == TYPE_POINTER ? type->base->decl : type->decl;
}

static Type *with_class(Sema *sema, Type *type, const Decl *record) {
    if (type->kind == TYPE_MEMBER_POINTER) return type_member_pointer(sema, type->base, record->type);
    if (type->kind == TYPE_POINTER) return type_pointer(sema->types, with_class(sema, type->base, record));
    return type_with_qualifiers(sema->types, record->type, type->qualifiers);
}

static Expr *take_step(Sema *sema, Expr *expr, ExprKind kind, const Base *step, const Decl *reached) {
    Expr *result = expr_wrap(sema, kind, with_class(sema, expr->type, reached), expr->category, expr);
    result->base = step;
    result->is_non_null = expr->category != PRVALUE || expr->kind == EXPR_ADDRESS || expr->is_non_null;
    return result;
}

static bool refuses_virtual(Sema *sema, Path path, const Decl *derived, Location location) {
    if (!path.count || !path.items[0]->is_virtual) return false;
    sema_error(sema, location, "cannot convert via the virtual base '%Q' of '%Q'", path.items[0]->record,
               derived);
    return true;
}

Expr *to_base(Sema *sema, Expr *expr, Decl *base, bool checks_access) {
    if (is_invalid(expr)) return expr;
    Decl *derived = class_within(expr->type);
    if (derived == base) return expr;
    if (!check_conversion(sema, derived, base, checks_access, expr->location)) return expr_invalid(sema);
    Path path = find_path(sema, derived, base);
    if (expr->type->kind == TYPE_MEMBER_POINTER && refuses_virtual(sema, path, derived, expr->location))
        return expr_invalid(sema);
    if (expr->type->kind == TYPE_RECORD) expr = to_glvalue(sema, expr);
    list_each(step, path) expr = take_step(sema, expr, EXPR_TO_BASE, step, step->record);
    return expr;
}

Expr *to_derived(Sema *sema, Expr *expr, Decl *derived, bool checks_access) {
    if (is_invalid(expr)) return expr;
    Decl *base = class_within(expr->type);
    if (derived == base) return expr;
    if (!check_conversion(sema, derived, base, checks_access, expr->location)) return expr_invalid(sema);
    Path path = find_path(sema, derived, base);
    if (refuses_virtual(sema, path, derived, expr->location)) return expr_invalid(sema);
    if (expr->type->kind == TYPE_RECORD) expr = to_glvalue(sema, expr);
    for (uint32_t index = path.count; index-- > 0;)
        expr = take_step(sema, expr, EXPR_TO_DERIVED, path.items[index],
                         index ? path.items[index - 1]->record : derived);
    return expr;
}
