// Members of class templates that are defined outside their class ([temp.mem.func], [temp.static]).
#include "sema/binding/binding.h"
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/legality/legality.h"
#include "sema/lookup/lookup.h"
#include "sema/template/parts.h"

// Finds the outermost part of the qualifier that is dependent, and counts the parts after it.
static SyntaxName *dependent_part(Sema *sema, SyntaxName *qualifier, unsigned *depth) {
    for (*depth = 0; qualifier->qualifier && is_dependent_name(sema, qualifier->qualifier); ++*depth)
        qualifier = qualifier->qualifier;
    return qualifier;
}

static Decl *owning_template(Sema *sema, SyntaxName *part, Type **type) {
    *type = name_qualifier(sema, part).type;
    if (!*type) return NULL;
    const Type *template = (*type)->kind == TYPE_SPECIALIZATION ? (*type)->base : NULL;
    if (template && template->kind == TYPE_TEMPLATE && template->decl->pattern->kind == TEMPLATE_CLASS)
        return template->decl;
    sema_error(sema, part->token->location, "'%T' does not name a class template", *type);
    return NULL;
}

Pattern *pattern_for(Sema *sema, const Decl *template, TypeList arguments, const Header *header) {
    Type *key = type_pack(sema->types, arguments);
    list_each(partial, template->pattern->partials) {
        if (type_pack(sema->types, partial->arguments) == key &&
            (!header || headers_are_equivalent(sema, partial->header, header)))
            return partial;
    }
    Pattern *primary =
        template->pattern->definition ? template->pattern->definition : template->pattern->declaration;
    if (key != type_pack(sema->types, identity_arguments(sema, primary->header))) return NULL;
    return !header || headers_are_equivalent(sema, primary->header, header) ? primary : NULL;
}

void declare_outside(Sema *sema, Declaring *declaring, const SyntaxName *name) {
    *declaring->parser = sema_parser(sema, skip_declaration(declaring->start));
    if (declaring->place == IN_CLASS && !has_specifier(declaring, SPECIFIER_FRIEND) &&
        is_held_to_rules(sema, name->token))
        sema_error(sema, name->token->location, "extra qualification on '%I'", name_identifier(sema, name));
    if (sema->context.is_binding) return;
    OutsideDefinition *definition = arena_new(sema->arena, OutsideDefinition);
    *definition = (OutsideDefinition){.header = declaring->templating.outermost,
                                      .start = declaring->templating.after_outermost};
    SyntaxName *part = dependent_part(sema, name->qualifier, &definition->depth);
    for (const SyntaxName *inner = name->qualifier; inner != part; inner = inner->qualifier)
        definition->class_headers += inner->has_arguments;
    Type *type;
    Decl *template = owning_template(sema, part, &type);
    if (!template) return;
    // [temp.friend]/5 befriends one member of each specialisation; this admits the rest of them too.
    if (has_specifier(declaring, SPECIFIER_FRIEND)) {
        add_friend(sema, template);
        return;
    }
    Pattern *pattern = pattern_for(sema, template, type->list, definition->header);
    if (!pattern) {
        sema_error(sema, part->token->location,
                   "'%T' is neither the primary template nor a partial specialization", type);
        return;
    }
    definition->partial = pattern->name ? pattern : NULL;
    note_outside_definition(sema, template, pattern, definition, declaring->specifiers.kind == SPECIFIED_TAG);
    bool is_constructor = name->kind == NAME_PLAIN && declaring->specifiers.kind == SPECIFIED_NOTHING;
    Identifier *member = is_constructor ? sema->names.constructor : name_identifier(sema, name);
    definition->next = map_get(&template->pattern->outside_definitions, member);
    map_put(sema->arena, &template->pattern->outside_definitions, member, definition);
}

static void replay(Sema *sema, Decl *record, OutsideDefinition *definition, Location location) {
    ClassState *state = class_state(record);
    if (definition->partial != state->partial || map_get(&state->replayed, definition)) return;
    map_put(sema->arena, &state->replayed, definition, definition);
    Suspension saved;
    if (!enter_instantiation(sema, &saved, record, bind_arguments(sema, definition->header, state->bindings),
                             location))
        return;
    Parser parser = sema_parser(sema, definition->start);
    walk_declaration(sema, &parser, IN_NAMESPACE, (Templating){.is_replay = true});
    leave_instantiation(sema, &saved);
}

// Outer classes go first, since reading their definitions may give definitions to their member templates.
static void replay_within(Sema *sema, Decl *record, const Identifier *name, unsigned depth,
                          Location location) {
    if (record->kind != DECL_RECORD) return;
    replay_within(sema, record->parent, name, depth + 1, location);
    if (!record->template || !record->instantiation) return;
    OutsideDefinition *definition = map_get(&record->template->pattern->outside_definitions, name);
    for (; definition; definition = definition->next)
        if (definition->depth == depth) replay(sema, record, definition, location);
}

void read_outside_definitions(Sema *sema, Decl *member, Location location) {
    replay_within(sema, member->parent, member->name, 0, location);
}
