// The builtins that tell where they are called.
#include "sema/builtin/table.h"
#include "sema/declaration/declaration.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"

#include <string.h>

// In a default argument it is that of the call which takes the default.
static Position position_of(const BuiltinCall *call) {
    Location site = call->sema->context.call_site;
    return location_position(call->sema->unit, site ? site : call->location);
}

Expr *check_line(BuiltinCall *call) {
    return expr_integer(call->sema, call->function->type->base, position_of(call).line, call->location);
}

static Expr *text_result(const BuiltinCall *call, const char *text) {
    return to_type(call->sema, to_prvalue(call->sema, expr_string(call->sema, text, call->location)),
                   call->function->type->base);
}

Expr *check_file(BuiltinCall *call) {
    return text_result(call, recorded_path(call->sema->unit, position_of(call).file));
}

Expr *check_function(BuiltinCall *call) {
    const Decl *function = call->sema->context.function;
    return text_result(call, function ? sema_format(call->sema, "%D", function) : "");
}

// Null if the library's record has no such field.
static Expr *location_part(const BuiltinCall *call, const char *name) {
    Sema *sema = call->sema;
    Position position = position_of(call);
    if (!strcmp(name, "_M_file_name"))
        return expr_string(sema, recorded_path(sema->unit, position.file), call->location);
    bool is_line = !strcmp(name, "_M_line");
    if (is_line || !strcmp(name, "_M_column"))
        return expr_integer(sema, basic_type(sema, TYPE_UNSIGNED), is_line ? position.line : position.column,
                            call->location);
    if (strcmp(name, "_M_function_name") != 0) return NULL;
    Text text = {.arena = sema->arena};
    if (sema->context.function) print_signature(&text, sema->dialect, sema->context.function);
    return expr_string(sema, text_string(&text), call->location);
}

// Gives the address of a constant std::source_location::__impl.
Expr *check_source_location(BuiltinCall *call) {
    Sema *sema = call->sema;
    const Decl *class = lookup_std(sema, "source_location");
    const Decl *record =
        class && class->scope
            ? lookup_in(sema, class->scope, intern(sema->unit, "__impl"), LOOKUP_TYPES, NULL).decl
            : NULL;
    if (!record || record->kind != DECL_RECORD || !record->record->is_complete ||
        record->record->fields.count != 4)
        return expr_error(sema, call->location, "'%D' needs the header <source_location>", call->function);
    Expr *contents = expr_aggregate(sema, record->type, call->location);
    list_each(field, record->record->fields) {
        Expr *part = field->name ? location_part(call, field->name->text) : NULL;
        part = part ? copy_initialize(sema, field->type, part)
                    : expr_error(sema, call->location, "'%Q' has a field that is not known", record);
        if (is_invalid(part)) return part;
        list_push(sema->arena, &contents->aggregate->elements,
                  (Element){record->record->bases.count + field_index, part});
    }
    Decl *constant =
        hidden_variable(sema, type_qualified(sema->types, record->type, QUALIFIER_CONST), call->location);
    constant->parent = sema->global;
    constant->is_static = constant->is_constexpr = true;
    constant->variable.storage = STORAGE_STATIC;
    constant->variable.initializer = contents;
    constant->variable.value = evaluate(sema, contents, EVALUATE_STRICT, NULL);
    return to_type(sema, expr_address(sema, expr_variable(sema, constant, call->location)),
                   call->function->type->base);
}
