// The types and templates that every unit knows without a header.
#include "sema/builtin/builtin.h"
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

static void predefine_type(Sema *sema, const char *name, Type *type) {
    Decl *decl = decl_new(sema, DECL_TYPEDEF, intern(sema->unit, name), type, 0);
    scope_bind(sema, sema->global->scope, decl->name, decl, NULL);
}

static void predefine_va_list(Sema *sema) {
    const VaList *facts = &sema->dialect->machine->va_list;
    Type *types[] = {[FIELD_INT] = basic_type(sema, TYPE_INT),
                     [FIELD_UNSIGNED] = basic_type(sema, TYPE_UNSIGNED),
                     [FIELD_POINTER] = type_pointer(sema->types, basic_type(sema, TYPE_VOID))};
    Decl *record = record_new(sema, intern(sema->unit, facts->tag), TOKEN_STRUCT, sema->global, 0);
    record->in_system_header = true;
    begin_class(sema, record, sema->global->scope);
    for (const VaListField *field = facts->fields; field->name; field++)
        add_field(sema, record, intern(sema->unit, field->name), types[field->type], 0);
    finish_class(sema, record);
    sema->va_list_record = record->type;
    predefine_type(sema, "__builtin_va_list",
                   facts->is_array ? type_array(sema->types, record->type, 1) : record->type);
    if (!facts->is_in_std || !sema->dialect->cplusplus) return;
    record->parent = decl_new(sema, DECL_NAMESPACE, intern(sema->unit, "std"), NULL, 0);
    record->parent->parent = sema->global;
    record->parent->scope = scope_new(sema, SCOPE_NAMESPACE, sema->global->scope, record->parent);
}

static void predefine_machine_types(Sema *sema) {
    for (const MachineType *row = sema->dialect->machine->types; row && row->name; row++) {
        Identifier *name = intern(sema->unit, row->name);
        predefine_type(sema, row->name,
                       row->letters ? type_named(sema->types, builtin_type(sema, row->letters), name)
                                    : record_new(sema, name, TOKEN_STRUCT, sema->global, 0)->type);
    }
}

static void predefine_integer_sequence(Sema *sema) {
    Pattern *pattern = arena_new(sema->arena, Pattern);
    pattern->header = header_new(sema, sema->global->scope);
    Decl *template =
        template_new(sema, TEMPLATE_INTEGER_SEQUENCE, intern(sema->unit, "__make_integer_seq"), pattern, 0);
    scope_bind(sema, sema->global->scope, template->name, template, NULL);
}

void predefine_names(Sema *sema) {
    predefine_type(sema, "__int128_t", basic_type(sema, TYPE_INT128));
    predefine_type(sema, "__uint128_t", basic_type(sema, TYPE_UNSIGNED_INT128));
    predefine_va_list(sema);
    predefine_machine_types(sema);
    if (sema->dialect->cplusplus) predefine_integer_sequence(sema);
}
