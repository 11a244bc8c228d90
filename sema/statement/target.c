// The processor's features that one function may use.
#include "sema/declaration/declaration.h"
#include "sema/statement/parts.h"

void settle_target(Sema *sema) {
    Decl *function = sema->context.function;
    const Unit *unit = sema->unit;
    const Token *body = function->function->state->body;
    const char *names = NULL, *unknown = NULL;
    list_each(pragma, unit->target_pragmas) if (body && body >= unit->tokens + pragma.first_token) names =
        pragma.names;
    if (names) {
        // Other instances of the template may share the values.
        function->values = arena_copy(sema->arena, decl_values(sema, function), sizeof(AttributeValues));
        const char *own = function->values->target;
        function->values->target = sema_format(sema, "%s,%s", names, own ? own : "");
    }
    if (!function->values || !function->values->target) return;
    target_features(sema->arena, sema->dialect->machine, function->values->target, &unknown);
    if (unknown) sema_error(sema, function->location, "the target '%s' is not supported", unknown);
}
