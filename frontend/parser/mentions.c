// Collects the identifiers that a pack expansion's pattern mentions ([temp.variadic]/5).
#include "frontend/parser/grammar.h"

typedef struct Collector {
    NameVisitor visitor;
    Arena *arena;
    MentionList *list;
} Collector;

static bool collect_name(NameVisitor *visitor, const SyntaxName *name, bool is_qualifier) {
    (void)is_qualifier;
    Collector *collector = (Collector *)visitor;
    if (name->token->kind == TOKEN_IDENTIFIER)
        list_push(collector->arena, collector->list, (Mention){name->token, false});
    return false;
}

static bool collect_body(NameVisitor *visitor, const SyntaxExpr *expr) {
    Collector *collector = (Collector *)visitor;
    if (expr->kind == SYNTAX_LAMBDA || expr->kind == SYNTAX_STATEMENTS)
        list_push(collector->arena, collector->list,
                  (Mention){expr->kind == SYNTAX_LAMBDA ? expr->lambda->body : expr->token, true});
    return false;
}

static Collector collector_of(Arena *arena, MentionList *list) {
    return (Collector){{collect_name, collect_body, .skips_expansions = true}, arena, list};
}

void mentions_in_expression(Arena *arena, MentionList *list, const SyntaxExpr *expr) {
    Collector collector = collector_of(arena, list);
    visit_expression(&collector.visitor, expr);
}

MentionList mentions_of_type(Arena *arena, const SyntaxType *type) {
    MentionList list = {0};
    Collector collector = collector_of(arena, &list);
    visit_type(&collector.visitor, type);
    return list;
}

MentionList mentions_of_name(Arena *arena, const SyntaxName *name) {
    MentionList list = {0};
    Collector collector = collector_of(arena, &list);
    visit_name(&collector.visitor, name);
    return list;
}
