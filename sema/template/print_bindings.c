// The names behind template arguments. Libraries parse these out of __PRETTY_FUNCTION__, so the form is
// g++'s.
#include "sema/class/class.h"
#include "sema/template/template.h"

static void print_binding(Text *text, const Dialect *dialect, SyntaxTemplateParameter parameter,
                          const Type *argument) {
    if (argument->kind == TYPE_VALUE) {
        if (parameter.type->specifiers.kind == SPECIFIED_AUTO)
            text_append(text, "auto");
        else
            print_type(text, dialect, argument->base);
        text_append(text, " ");
    }
    text_format(text, "%s = ", parameter.name ? parameter.name->text : "<anonymous>");
    if (argument->kind != TYPE_PACK) {
        print_type(text, dialect, argument);
        return;
    }
    text_append(text, "{");
    list_each(element, argument->list) {
        if (element_index) text_append(text, ", ");
        print_type(text, dialect, element);
    }
    text_append(text, "}");
}

void print_template_bindings(Text *text, const Dialect *dialect, const Decl *function) {
    bool has_any = false;
    for (const Decl *decl = function; decl; decl = decl->parent) {
        if (!decl->template || (decl->kind == DECL_RECORD && !decl->instantiation)) continue;
        const Pattern *partial = decl->kind == DECL_RECORD ? class_state(decl)->partial : NULL;
        const Template *template = decl->template->pattern;
        const Header *header = partial                ? partial->header
                               : template->definition ? template->definition->header
                                                      : template->header;
        TypeList arguments = partial ? class_state(decl)->bindings : decl->arguments;
        list_each(parameter, header->parameters) {
            text_append(text, has_any ? "; " : " [with ");
            print_binding(text, dialect, parameter, arguments.items[parameter_index]);
            has_any = true;
        }
    }
    if (has_any) text_append(text, "]");
}
