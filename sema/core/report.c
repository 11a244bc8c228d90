// Sema's diagnostics: formatting, trials, and the chain of instantiations.
#include <stdarg.h>

#include "sema/core/core.h"

// A long chain shows only this many steps from each end.
enum { SHOWN_STEPS = 5 };

// The typedef by which the type of a name, or of a call's result, was written; or null.
static const Decl *alias_of(const Expr *expr) {
    while (expr->kind == EXPR_LOAD || expr->kind == EXPR_RELABEL) expr = expr->left;
    bool is_declared = expr->kind == EXPR_VARIABLE || expr->kind == EXPR_MEMBER || expr->kind == EXPR_CALL;
    const Decl *alias = is_declared && expr->decl ? expr->decl->alias : NULL;
    return alias && alias->type->unqualified == expr->type->unqualified ? alias : NULL;
}

static void print_type_of(Sema *sema, Text *text, const Expr *expr) {
    const Decl *alias = alias_of(expr);
    text_append(text, "'");
    if (alias) {
        if (expr->type->qualifiers & ~alias->type->qualifiers & QUALIFIER_CONST) text_append(text, "const ");
        print_qualified_name(text, sema->dialect, alias);
        text_append(text, "' (aka '");
    }
    print_type(text, sema->dialect, expr->type);
    text_append(text, alias ? "')" : "'");
}

static const char *format_message(Sema *sema, const char *format, va_list arguments) {
    Text text = {.arena = sema->arena};
    for (const char *next = format; *next; next++) {
        if (*next != '%') {
            text_append_char(&text, *next);
            continue;
        }
        switch (*++next) {
        case 's': text_append(&text, va_arg(arguments, const char *)); break;
        case 'd': text_format(&text, "%d", va_arg(arguments, int)); break;
        case 'u': text_format(&text, "%lu", va_arg(arguments, uint64_t)); break;
        case 'T': print_type(&text, sema->dialect, va_arg(arguments, Type *)); break;
        case 'E': print_type_of(sema, &text, va_arg(arguments, Expr *)); break;
        case 'D': print_name(&text, sema->dialect, va_arg(arguments, Decl *)); break;
        case 'Q': print_qualified_name(&text, sema->dialect, va_arg(arguments, Decl *)); break;
        case 'I': {
            const Identifier *name = va_arg(arguments, Identifier *);
            text_append(&text, name ? name->text : "(unnamed)");
            break;
        }
        default: text_append_char(&text, *next);
        }
    }
    return text_string(&text);
}

const char *sema_format(Sema *sema, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = format_message(sema, format, arguments);
    va_end(arguments);
    return message;
}

static void note_instantiations(Sema *sema) {
    unsigned total = sema->activity ? sema->activity->depth : 0;
    for (const Activity *step = sema->activity; step; step = step->outer) {
        bool is_shown = step->depth <= SHOWN_STEPS || total - step->depth < SHOWN_STEPS;
        if (is_shown && (step->decl->instantiation || step->decl->kind == DECL_TEMPLATE))
            report_note(sema->unit, step->location, "%s",
                        sema_format(sema, "in instantiation of '%Q' requested here", step->decl));
        else if (!is_shown && step->depth == SHOWN_STEPS + 1)
            report_note(sema->unit, step->location, "(skipping %u instantiations)", total - 2 * SHOWN_STEPS);
    }
}

static void raise_error(Sema *sema, Location location, const char *format, va_list arguments) {
    Trial *trial = sema->context.trial;
    sema->notes_are_dropped = trial != NULL;
    if (trial) {
        if (trial->wants_reason && !trial->failed) trial->reason = format_message(sema, format, arguments);
        trial->failed = true;
        return;
    }
    report_error(sema->unit, location, "%s", format_message(sema, format, arguments));
    note_instantiations(sema);
}

void sema_error(Sema *sema, Location location, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    raise_error(sema, location, format, arguments);
    va_end(arguments);
}

Expr *expr_error(Sema *sema, Location location, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    raise_error(sema, location, format, arguments);
    va_end(arguments);
    return expr_invalid(sema);
}

void sema_note(Sema *sema, Location location, const char *format, ...) {
    if (sema->context.trial || sema->notes_are_dropped) return;
    va_list arguments;
    va_start(arguments, format);
    report_note(sema->unit, location, "%s", format_message(sema, format, arguments));
    va_end(arguments);
}

void sema_warning(Sema *sema, Warning warning, Location location, const char *format, ...) {
    sema->notes_are_dropped = sema->context.trial != NULL;
    if (sema->context.trial) return;
    va_list arguments;
    va_start(arguments, format);
    report_warning(sema->unit, warning, location, "%s", format_message(sema, format, arguments));
    va_end(arguments);
}

// Meeting the result of an earlier error fails a trial, though nothing more is said.
Expr *expr_invalid(Sema *sema) {
    if (sema->context.trial) sema->context.trial->failed = true;
    return sema->invalid;
}

void trial_begin(Sema *sema, Trial *trial) {
    *trial = (Trial){.outer = sema->context.trial};
    sema->context.trial = trial;
}

bool trial_end(Sema *sema, Trial *trial) {
    sema->context.trial = trial->outer;
    return !trial->failed;
}
