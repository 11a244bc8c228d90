// Deduction of a class template's arguments from its initialiser ([over.match.class.deduct]).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/overload/overload.h"
#include "sema/template/parts.h"

typedef struct Guidance {
    Sema *sema;
    Decl *template;
    Location location;
} Guidance;

// Among guides that can't be ordered, those that were written decide.
static Decl *best_guide(const Guidance *guidance, ExprList arguments, bool is_converting, bool is_written) {
    Resolution resolution = {.sema = guidance->sema,
                             .location = guidance->location,
                             .arguments = arguments,
                             .ignores_targets = true,
                             .refuses_explicit = is_converting};
    list_each(guide, guidance->template->pattern->guides->all) {
        if (!is_written || guide->kind != DECL_TEMPLATE || !guide->pattern->deduced_class)
            add_candidate(&resolution, guide, ACCESS_PUBLIC, NULL);
    }
    const Candidate *best = best_candidate(&resolution);
    if (best) return best->function;
    return resolution.is_ambiguous && !is_written ? best_guide(guidance, arguments, is_converting, true)
                                                  : NULL;
}

static Type *guided_type(Sema *sema, Decl *template, const Decl *guide) {
    if (!guide->template || !guide->template->pattern->deduced_class) return guide->type->base;
    TypeList arguments = guide->arguments;
    arguments.count = template->pattern->header->parameters.count;
    return class_instance(sema, template, arguments)->type;
}

// [over.match.class.deduct]/1.5: braces are elided only where the number of parts is known.
static void add_parameters(Sema *sema, TypeList *parameters, Type *type, ExprList values, bool elides) {
    if (parameters->count == values.count) return;
    const Expr *value = values.items[parameters->count];
    bool is_whole = !elides || value->kind == EXPR_BRACES || value->kind == EXPR_STRING;
    const Decl *record = is_whole || type->is_dependent ? NULL : record_of(type);
    if (!is_whole && type->kind == TYPE_ARRAY && !type->other) {
        for (int64_t index = 0; index < type->count && parameters->count < values.count; index++)
            add_parameters(sema, parameters, type->base, values, true);
    } else if (record && record->record->is_aggregate && record != record_of(value->type)) {
        list_each(base, record->record->bases)
            add_parameters(sema, parameters, base.record->type, values, true);
        list_each(field, record->record->fields) add_parameters(sema, parameters, field->type, values, true);
    } else if (type->kind == TYPE_ARRAY) {
        list_push(sema->arena, parameters,
                  type_reference(sema->types, type_qualified(sema->types, type, QUALIFIER_CONST), false));
    } else {
        list_push(sema->arena, parameters, type);
    }
}

static bool deduce_from_designated(Deduction *deduction, const Template *template, const Expr *designated) {
    list_each(element, template->guides->elements) {
        if (!element.name || element.name != designated->designator->token->identifier) continue;
        TypeList parameter = {0};
        ExprList value = one_expr(deduction->sema, designated->left);
        add_parameters(deduction->sema, &parameter, element.type, value, false);
        return deduce_from_arguments(deduction, parameter, value);
    }
    return false;
}

static bool deduce_from_elements(Deduction *deduction, const Template *template, ExprList values,
                                 bool elides) {
    if (values.items[0]->kind == EXPR_DESIGNATED) {
        list_each(value, values) if (value->kind != EXPR_DESIGNATED ||
                                     !deduce_from_designated(deduction, template, value)) return false;
        return true;
    }
    TypeList parameters = {0};
    list_each(element, template->guides->elements) {
        if (element.type->kind != TYPE_EXPANSION || element_index + 1 == template->guides->elements.count)
            add_parameters(deduction->sema, &parameters, element.type, values, elides);
    }
    return deduce_from_arguments(deduction, parameters, values);
}

// The specialisation of a class or alias template for what has been deduced; null if something is missing.
static Type *deduced_specialization(const Guidance *guidance, Deduction *deduction) {
    Sema *sema = guidance->sema;
    Trial trial;
    TypeList arguments;
    trial_begin(sema, &trial);
    bool is_deduced = finish_deduction(deduction, guidance->template, &arguments, guidance->location);
    if (!trial_end(sema, &trial) || !is_deduced) return NULL;
    return guided_class(sema, guidance->template, bind_arguments(sema, deduction->header, arguments));
}

void apply_presets(Deduction *deduction, const Template *class) {
    list_each(preset, class->guides->presets) if (!preset->is_dependent && preset_index < deduction->count)
        deduction->values[preset_index] = preset;
}

static Type *deduce_aggregate(const Guidance *guidance, ExprList values, bool elides) {
    const Template *template = guidance->template->pattern;
    if (!is_cplusplus20(guidance->sema->dialect) || !values.count || !template->guides->elements.count)
        return NULL;
    list_each(guide, template->guides->all) if (guide->kind != DECL_TEMPLATE ||
                                                !guide->pattern->deduced_class) return NULL;
    Deduction deduction = deduction_new(guidance->sema, template->header);
    deduction.class_parameter_count = deduction.count;
    if (!deduce_from_elements(&deduction, template, values, elides)) return NULL;
    apply_presets(&deduction, template);
    return deduced_specialization(guidance, &deduction);
}

// Null if nothing can be deduced.
static Type *deduce_for_class(const Guidance *guidance, InitializerKind kind, ExprList arguments) {
    Sema *sema = guidance->sema;
    add_implicit_guides(sema, guidance->template, guidance->location);
    bool is_list =
        arguments.count == 1 && arguments.items[0]->kind == EXPR_BRACES && kind != INITIALIZER_PARENTHESES;
    ExprList elements = is_list ? arguments.items[0]->arguments : arguments;
    if (elements.count && elements.items[0]->kind == EXPR_DESIGNATED)
        return deduce_aggregate(guidance, elements, false);
    const Decl *source = elements.count == 1 ? record_of(elements.items[0]->type) : NULL;
    if (is_list && source && source->template == guidance->template) return source->type;
    const Decl *guide = is_list && elements.count ? best_guide(guidance, arguments, false, false) : NULL;
    if (guide && (!guide->type->list.count ||
                  !initializer_list_element(sema, type_without_reference(guide->type->list.items[0]))))
        guide = NULL;
    if (!guide) guide = best_guide(guidance, elements, kind == INITIALIZER_EQUALS && !is_list, false);
    if (guide && guide->function->is_explicit && kind == INITIALIZER_EQUALS) return NULL;
    if (guide) return guided_type(sema, guidance->template, guide);
    if (is_list && elements.count && guidance->template->name == sema->names.initializer_list)
        return deduce_placeholder(sema, type_intern(sema->types, (Type){.kind = TYPE_AUTO}),
                                  arguments.items[0], false);
    return is_list || kind == INITIALIZER_PARENTHESES ? deduce_aggregate(guidance, elements, is_list) : NULL;
}

// The class's guides say what the alias's parameters are. The arguments that the alias fixes stay as it has
// them, and the initialisation then tries those.
static Type *deduce_for_alias(const Guidance *guidance, InitializerKind kind, ExprList arguments) {
    Sema *sema = guidance->sema;
    const Header *header = guidance->template->pattern->header;
    Type *aliased = guided_class(sema, guidance->template, header->identity);
    bool is_class = aliased->kind == TYPE_SPECIALIZATION && aliased->base->kind == TYPE_TEMPLATE &&
                    aliased->base->decl->pattern->kind == TEMPLATE_CLASS;
    if (!is_class) return NULL;
    Template *class = aliased->base->decl->pattern;
    add_implicit_guides(sema, aliased->base->decl, guidance->location);
    class->guides->presets = aliased->list;
    Type *found =
        deduce_for_class(&(Guidance){sema, aliased->base->decl, guidance->location}, kind, arguments);
    class->guides->presets = (TypeList){0};
    if (!found || found->kind != TYPE_RECORD || found->decl->arguments.count != aliased->list.count)
        return NULL;
    Deduction deduction = deduction_new(sema, header);
    list_each(written, aliased->list) {
        if (!deduce_type(&deduction, written, found->decl->arguments.items[written_index], MATCH_EXACTLY) &&
            written->kind == TYPE_PARAMETER)
            return NULL;
    }
    return deduced_specialization(guidance, &deduction);
}

Type *deduce_class(Sema *sema, Type *placeholder, InitializerKind kind, ExprList arguments,
                   Location location) {
    Guidance guidance = {sema, find_placeholder(placeholder)->decl, location};
    if (guidance.template->is_pattern) return expr_invalid(sema)->type;
    bool is_alias = guidance.template->pattern->kind == TEMPLATE_ALIAS && is_cplusplus20(sema->dialect);
    if (placeholder->kind != TYPE_AUTO || (guidance.template->pattern->kind != TEMPLATE_CLASS && !is_alias))
        return expr_error(sema, location, "use of template '%Q' requires template arguments",
                          guidance.template)
            ->type;
    Type *type = is_alias ? deduce_for_alias(&guidance, kind, arguments)
                          : deduce_for_class(&guidance, kind, arguments);
    if (!type)
        return expr_error(sema, location, "cannot deduce the template arguments of '%Q'", guidance.template)
            ->type;
    return type_qualified(sema->types, type, placeholder->qualifiers);
}
