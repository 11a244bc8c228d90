// The analysis of one unit, from its predefined names to the list of what it must emit.
#include "sema/sema.h"
#include "sema/binding/binding.h"
#include "sema/builtin/builtin.h"
#include "sema/class/class.h"
#include "sema/cuda/cuda.h"
#include "sema/declaration/declaration.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/opencl/opencl.h"
#include "sema/template/template.h"

static void intern_names(Sema *sema) {
#define X(field, spelling) sema->names.field = intern(sema->unit, spelling);
    KNOWN_NAMES(X)
#undef X
    for (unsigned kind = TOKEN_LEFT_PAREN; kind <= TOKEN_HASH_HASH; kind++)
        sema->names.operators[kind] =
            intern(sema->unit, arena_format(sema->arena, "operator%s", token_kind_spelling(kind)));
    sema->names.operators[TOKEN_LEFT_PAREN] = sema->names.call;
    sema->names.operators[TOKEN_LEFT_BRACKET] = sema->names.subscript;
}

static void start_unit(Sema *sema) {
    sema->types = arena_new(sema->arena, TypeTable);
    type_table_start(sema->types, sema->arena, sema->dialect);
    sema->program = arena_new(sema->arena, Program);
    *sema->program = (Program){.unit = sema->unit, .types = sema->types};
    intern_names(sema);
    sema->invalid = expr_new(sema, EXPR_ERROR, basic_type(sema, TYPE_ERROR), LVALUE, 0);
    sema->global = decl_new(sema, DECL_NAMESPACE, NULL, NULL, 0);
    sema->global->scope = scope_new(sema, SCOPE_NAMESPACE, NULL, sema->global);
    sema->context = (Context){.scope = sema->global->scope, .owner = sema->global};
    predefine_names(sema);
    if (sema->rules.unit_started) sema->rules.unit_started(sema);
    if (!sema->dialect->cplusplus) return;
    declare_allocation_functions(sema);
}

void want_definition(Sema *sema, Decl *decl, Location location) {
    if (decl->kind == DECL_FUNCTION) {
        FunctionState *state = decl->function->state;
        if (!state || state->is_wanted || state->definition) return;
        state->is_wanted = true;
    } else if (decl->kind == DECL_VARIABLE && (decl->variable.is_defined || !decl->instantiation)) {
        return;
    }
    list_push(sema->arena, &sema->wanted, (Wanted){decl, location, lasting_activity(sema, sema->activity)});
}

bool require_definition(Sema *sema, Decl *decl, Location location) {
    return decl->kind == DECL_FUNCTION ? define_function(sema, decl, location)
                                       : define_deferred_variable(sema, decl, location);
}

// [temp.explicit]/10: what is instantiated elsewhere is instantiated here only for the sake of inlining.
static bool is_left_to_another_unit(const Sema *sema, const Decl *decl) {
    if (decl->kind == DECL_RECORD) return decl_linkage(sema->dialect, decl) == LINKAGE_IMPORTED;
    if (decl->kind != DECL_FUNCTION || decl->instantiation != INSTANTIATION_EXTERN) return false;
    const Function *function = decl->function;
    if (function->target == TARGET_GLOBAL) return true;
    bool is_inlined =
        (decl->attributes & ATTRIBUTE_ALWAYS_INLINE) || (decl->is_inline && sema->dialect->inlines);
    return !is_inlined && !function->is_defaulted && function->target == TARGET_HOST;
}

static void define_wanted(Sema *sema, uint32_t *next) {
    for (; *next < sema->wanted.count && !should_stop(sema->unit); ++*next) {
        Wanted wanted = sema->wanted.items[*next];
        if (is_left_to_another_unit(sema, wanted.decl)) continue;
        sema->activity = wanted.activity;
        if (wanted.decl->kind == DECL_RECORD)
            use_virtual_functions(sema, wanted.decl);
        else
            require_definition(sema, wanted.decl, wanted.location);
    }
    sema->activity = NULL;
}

static bool is_root(const Sema *sema, const Decl *decl) {
    if (decl->kind != DECL_RECORD &&
        (decl->attributes & (ATTRIBUTE_USED | ATTRIBUTE_CONSTRUCTOR | ATTRIBUTE_DESTRUCTOR)))
        return true;
    if (decl->instantiation == INSTANTIATION_IMPLICIT || decl->parent->kind == DECL_FUNCTION) return false;
    Linkage linkage = decl_linkage(sema->dialect, decl);
    return linkage == LINKAGE_EXPORTED || linkage == LINKAGE_KEPT;
}

static void finish_unit(Sema *sema) {
    uint32_t next = 0;
    define_wanted(sema, &next);
    check_templates(sema);
    define_wanted(sema, &next);
    DeclList vtables = {0};
    list_each(record, sema->dynamic_classes) {
        if (!is_root(sema, record)) continue;
        list_push(sema->arena, &vtables, record);
        use_virtual_functions(sema, record);
        define_wanted(sema, &next);
    }
    list_each(decl, sema->definitions) {
        if (decl->kind == DECL_VARIABLE && !sema->dialect->cplusplus) finish_tentative_definition(sema, decl);
        if (is_root(sema, decl)) list_push(sema->arena, &sema->program->roots, decl);
    }
    list_each(alias, sema->aliases) list_push(sema->arena, &sema->program->roots, alias);
    list_each(record, vtables) list_push(sema->arena, &sema->program->roots, record);
    if (sema->rules.unit_finished) sema->rules.unit_finished(sema);
}

// Plain C has `overloadable` too, and ranks as OpenCL C does.
static Rules rules_of(const Dialect *dialect) {
    if (dialect->cuda) return cuda_rules;
    return dialect->opencl ? opencl_rules : (Rules){.choose_overloadable = opencl_choose_overload};
}

Program *sema_analyze(Unit *unit, TokenRange tokens) {
    Sema *sema = arena_new(unit->arena, Sema);
    *sema = (Sema){.unit = unit,
                   .arena = unit->tree,
                   .scratch = unit->syntax,
                   .dialect = &unit->dialect,
                   .rules = rules_of(&unit->dialect)};
    start_unit(sema);
    walk_declarations(sema, tokens.begin, tokens.end, IN_NAMESPACE);
    finish_unit(sema);
    return sema->program;
}

bool sema_has_builtin(Unit *unit, const char *name) { return builtin_exists(unit, name); }

bool sema_has_attribute(const char *name) { return attribute_exists(name); }

void sema_print_opencl_builtins(Unit *unit, const char *name, FILE *output) {
    opencl_print_builtins(unit, name, output);
}
