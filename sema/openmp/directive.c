// The syntax of directives and their clauses.
#include "sema/openmp/state.h"

#include <string.h>

#define TAKES(name) (1U << CLAUSE_##name)
enum {
    COPIES = TAKES(PRIVATE) | TAKES(FIRSTPRIVATE),
    OF_TEAM = COPIES | TAKES(SHARED) | TAKES(DEFAULT) | TAKES(REDUCTION) | TAKES(COPYIN) | TAKES(IF) |
              TAKES(NUM_THREADS) | TAKES(PROC_BIND),
    OF_SECTIONS = COPIES | TAKES(LASTPRIVATE) | TAKES(REDUCTION),
    OF_LOOP = OF_SECTIONS | TAKES(SCHEDULE) | TAKES(COLLAPSE) | TAKES(ORDERED) | TAKES(HINT),
    OF_SIMD = TAKES(PRIVATE) | TAKES(LASTPRIVATE) | TAKES(REDUCTION) | TAKES(COLLAPSE) | TAKES(SAFELEN) |
              TAKES(HINT),
    OF_TASK = COPIES | TAKES(SHARED) | TAKES(DEFAULT) | TAKES(IF) | TAKES(FINAL) | TAKES(PRIORITY) |
              TAKES(DEPEND) | TAKES(HINT),
};

static const struct DirectiveRow {
    const char *name;
    DirectiveKind kind;
    unsigned clauses;
    bool has_argument;
} directives[] = {
    {"parallel", OMP_PARALLEL, OF_TEAM, false},
    {"parallel for", OMP_FOR, OF_TEAM | OF_LOOP, false},
    {"parallel for simd", OMP_FOR, OF_TEAM | OF_LOOP | OF_SIMD, false},
    {"parallel sections", OMP_SECTIONS, OF_TEAM | OF_SECTIONS, false},
    {"parallel master", OMP_MASTER, OF_TEAM, false},
    {"for", OMP_FOR, OF_LOOP | TAKES(NOWAIT), false},
    {"for simd", OMP_FOR, OF_LOOP | OF_SIMD | TAKES(NOWAIT) | TAKES(IF), false},
    {"simd", OMP_SIMD, OF_SIMD | TAKES(LINEAR) | TAKES(IF), false},
    {"sections", OMP_SECTIONS, OF_SECTIONS | TAKES(NOWAIT), false},
    {"section", OMP_SECTION, 0, false},
    {"single", OMP_SINGLE, COPIES | TAKES(COPYPRIVATE) | TAKES(NOWAIT), false},
    {"master", OMP_MASTER, 0, false},
    {"masked", OMP_MASTER, 0, false},
    {"critical", OMP_CRITICAL, TAKES(HINT), true},
    {"ordered", OMP_ORDERED, TAKES(HINT), false},
    {"task", OMP_TASK, OF_TASK, false},
    {"taskgroup", OMP_TASKGROUP, 0, false},
    {"atomic", OMP_ATOMIC, TAKES(ATOMIC_KIND) | TAKES(HINT), false},
    {"barrier", OMP_BARRIER, 0, false},
    {"taskwait", OMP_TASKWAIT, 0, false},
    {"taskyield", OMP_TASKYIELD, 0, false},
    {"flush", OMP_FLUSH, TAKES(HINT), true},
    {"threadprivate", OMP_THREADPRIVATE, 0, true},
    {"declare reduction", OMP_DECLARE_REDUCTION, 0, true},
    {"declare simd", OMP_DECLARE_SIMD, 0, false},
};

// What stands in a clause's parentheses. A WORD may be followed by a comma and a value.
typedef enum Form { FORM_NOTHING, FORM_VALUE, FORM_WORD, FORM_LIST, FORM_WORD_AND_LIST, FORM_ANYTHING } Form;

static const struct ClauseRow {
    const char *name;
    ClauseKind kind;
    Form form;
} clauses[] = {
    {"private", CLAUSE_PRIVATE, FORM_LIST},
    {"firstprivate", CLAUSE_FIRSTPRIVATE, FORM_LIST},
    {"lastprivate", CLAUSE_LASTPRIVATE, FORM_LIST},
    {"reduction", CLAUSE_REDUCTION, FORM_WORD_AND_LIST},
    {"shared", CLAUSE_SHARED, FORM_LIST},
    {"copyin", CLAUSE_COPYIN, FORM_LIST},
    {"copyprivate", CLAUSE_COPYPRIVATE, FORM_LIST},
    {"depend", CLAUSE_DEPEND, FORM_WORD_AND_LIST},
    {"linear", CLAUSE_LINEAR, FORM_ANYTHING},
    {"default", CLAUSE_DEFAULT, FORM_WORD},
    {"if", CLAUSE_IF, FORM_VALUE},
    {"num_threads", CLAUSE_NUM_THREADS, FORM_VALUE},
    {"proc_bind", CLAUSE_PROC_BIND, FORM_WORD},
    {"schedule", CLAUSE_SCHEDULE, FORM_WORD},
    {"collapse", CLAUSE_COLLAPSE, FORM_VALUE},
    {"ordered", CLAUSE_ORDERED, FORM_NOTHING},
    {"nowait", CLAUSE_NOWAIT, FORM_NOTHING},
    {"final", CLAUSE_FINAL, FORM_VALUE},
    {"priority", CLAUSE_PRIORITY, FORM_VALUE},
    {"read", CLAUSE_ATOMIC_KIND, FORM_NOTHING},
    {"write", CLAUSE_ATOMIC_KIND, FORM_NOTHING},
    {"update", CLAUSE_ATOMIC_KIND, FORM_NOTHING},
    {"capture", CLAUSE_ATOMIC_KIND, FORM_NOTHING},
    {"safelen", CLAUSE_SAFELEN, FORM_VALUE},
    {"simdlen", CLAUSE_HINT, FORM_ANYTHING},
    {"aligned", CLAUSE_HINT, FORM_ANYTHING},
    {"nontemporal", CLAUSE_HINT, FORM_ANYTHING},
    {"hint", CLAUSE_HINT, FORM_ANYTHING},
    {"threads", CLAUSE_HINT, FORM_NOTHING},
    {"untied", CLAUSE_HINT, FORM_NOTHING},
    {"mergeable", CLAUSE_HINT, FORM_NOTHING},
    {"seq_cst", CLAUSE_HINT, FORM_NOTHING},
    {"acq_rel", CLAUSE_HINT, FORM_NOTHING},
    {"acquire", CLAUSE_HINT, FORM_NOTHING},
    {"release", CLAUSE_HINT, FORM_NOTHING},
    {"relaxed", CLAUSE_HINT, FORM_NOTHING},
};

bool is_spelt(const Token *token, const char *spelling) { return !strcmp(token_spelling(token), spelling); }

const Clause *find_clause(const OpenmpDirective *directive, ClauseKind kind) {
    for (uint32_t i = 0; i < directive->clauses.count; i++)
        if (directive->clauses.items[i].kind == kind) return &directive->clauses.items[i];
    return NULL;
}

// The token after the words of the name, if they come next; or null.
static const Token *after_words(const Token *token, const char *name) {
    for (; *name; token++) {
        size_t length = strcspn(name, " ");
        const char *word = token_spelling(token);
        if (strlen(word) != length || strncmp(word, name, length) != 0) return NULL;
        name += length + (name[length] == ' ');
    }
    return token;
}

// Whether the identifier is followed by nothing but subscripts.
static bool begins_subscripted(const Token *token) {
    if (token->kind != TOKEN_IDENTIFIER || token[1].kind != TOKEN_LEFT_BRACKET) return false;
    for (token++; token->kind == TOKEN_LEFT_BRACKET;) token += token->partner + 1;
    return token->kind == TOKEN_COMMA || token->kind == TOKEN_RIGHT_PAREN;
}

// item: assignment | identifier ('[' conditional? (':' conditional?)? ']')+
static ListItem parse_item(Sema *sema, Parser *parser) {
    const Token *name = parser->token;
    if (!begins_subscripted(name)) return (ListItem){.value = parse_assignment(parser)};
    SyntaxName plain = {.token = name, .range = {name, name + 1}, .identifier = name->identifier};
    SyntaxExpr value = {.kind = SYNTAX_NAME,
                        .token = name,
                        .range = plain.range,
                        .name = arena_copy(sema->arena, &plain, sizeof plain)};
    ListItem item = {.value = arena_copy(sema->arena, &value, sizeof value)};
    for (*parser = sema_parser(sema, name + 1); parser_accept(parser, TOKEN_LEFT_BRACKET);
         parser_expect(parser, TOKEN_RIGHT_BRACKET)) {
        Subscript subscript = {.low = parser_peek(parser) == TOKEN_COLON ? NULL : parse_conditional(parser)};
        subscript.is_section = parser_accept(parser, TOKEN_COLON);
        if (subscript.is_section && parser_peek(parser) != TOKEN_RIGHT_BRACKET)
            subscript.length = parse_conditional(parser);
        list_push(sema->arena, &item.subscripts, subscript);
    }
    return item;
}

static bool parse_operands(Sema *sema, const Token *first, Form form, Clause *clause) {
    // The modifiers of `schedule` and of `if` change nothing for us.
    if (clause->kind == CLAUSE_SCHEDULE && first[1].kind == TOKEN_COMMA && first[3].kind == TOKEN_COLON)
        first += 2;
    if ((clause->kind == CLAUSE_SCHEDULE || clause->kind == CLAUSE_IF) && first[1].kind == TOKEN_COLON) {
        if (is_spelt(first, "simd") && clause->kind == CLAUSE_IF) clause->kind = CLAUSE_HINT;
        first += 2;
    }
    if (form == FORM_LIST ? first[1].kind == TOKEN_COLON
                          : form == FORM_WORD_AND_LIST && first[1].kind != TOKEN_COLON &&
                                first->kind != TOKEN_RIGHT_PAREN) {
        sema_error(sema, first->location, "'%s' is not supported at the start of '%s'", token_spelling(first),
                   token_spelling(clause->word));
        return false;
    }
    bool has_word = (form == FORM_WORD || form == FORM_WORD_AND_LIST) && first->kind != TOKEN_RIGHT_PAREN;
    if (has_word) clause->word = first;
    Parser parser = sema_parser(sema, first + has_word);
    if (form == FORM_VALUE || (form == FORM_WORD && parser_accept(&parser, TOKEN_COMMA)))
        clause->value = parse_expression(&parser);
    if (form == FORM_LIST || (form == FORM_WORD_AND_LIST && parser_expect(&parser, TOKEN_COLON))) {
        do list_push(sema->arena, &clause->items, parse_item(sema, &parser));
        while (parser_accept(&parser, TOKEN_COMMA));
    }
    return parser_expect(&parser, TOKEN_RIGHT_PAREN);
}

// Gives the token after it, or null after an error.
static const Token *parse_clause(Sema *sema, const Token *name, unsigned allowed,
                                 OpenmpDirective *directive) {
    const struct ClauseRow *row = clauses;
    while (row < clauses + ARRAY_LENGTH(clauses) && !is_spelt(name, row->name)) row++;
    bool has_operands = name[1].kind == TOKEN_LEFT_PAREN;
    const char *problem = NULL;
    if (row == clauses + ARRAY_LENGTH(clauses) || !(allowed >> row->kind & 1))
        problem = "'%s' is not supported on '#pragma omp %s'";
    else if (has_operands != (row->form != FORM_NOTHING))
        problem = has_operands ? "'%s' with an argument is not supported on '#pragma omp %s'"
                               : "'%s' needs an argument on '#pragma omp %s'";
    else if (row->kind >= CLAUSE_DEFAULT && row->kind != CLAUSE_HINT && find_clause(directive, row->kind))
        problem = "too many '%s' clauses on '#pragma omp %s'";
    if (problem) {
        sema_error(sema, name->location, problem, token_spelling(name), directive->name);
        return NULL;
    }
    Clause clause = {.kind = row->kind, .word = name};
    if (has_operands && row->form != FORM_ANYTHING && !parse_operands(sema, name + 2, row->form, &clause))
        return NULL;
    list_push(sema->arena, &directive->clauses, clause);
    return has_operands ? name + 2 + name[1].partner : name + 1;
}

bool parse_directive(Sema *sema, const Token *pragma, OpenmpDirective *directive) {
    const Token *first = pragma + 2, *end = pragma + 1 + pragma[1].partner, *next = first;
    const struct DirectiveRow *found = NULL;
    for (const struct DirectiveRow *row = directives; row < directives + ARRAY_LENGTH(directives); row++) {
        const Token *after = after_words(first, row->name);
        if (after && after > next) next = after, found = row;
    }
    if (!found) {
        bool has_two_words = is_spelt(first, "declare") || is_spelt(first, "end");
        sema_error(sema, pragma->location, "'#pragma omp %s%s%s' is not supported",
                   first < end ? token_spelling(first) : "", has_two_words ? " " : "",
                   has_two_words ? token_spelling(first + 1) : "");
        return false;
    }
    *directive = (OpenmpDirective){.kind = found->kind, .location = pragma->location, .name = found->name};
    directive->is_in_team = is_spelt(first, "parallel");
    directive->is_simd = is_spelt(next - 1, "simd");
    if (found->has_argument && next->kind == TOKEN_LEFT_PAREN) {
        directive->argument = next;
        next += next->partner + 1;
    }
    if (found->kind >= OMP_DECLARE_REDUCTION) return true;
    while (next && next < end)
        next = parse_clause(sema, next + (next->kind == TOKEN_COMMA), found->clauses, directive);
    return next;
}
