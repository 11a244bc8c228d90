#include "cases.h"
#include "reference.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OVERLOADS = 20000 };

static Operand parse_operand(const char *text) {
    Operand operand = {.is_pointer = strchr(text, '*'), .is_constant = strstr(text, "constant")};
    size_t end = strlen(text);
    while (strchr(" *", text[end - 1])) end--;
    size_t start = end;
    while (start && text[start - 1] != ' ') start--;
    snprintf(operand.name, sizeof operand.name, "%.*s", (int)(end - start), text + start);
    operand.scalar = scalar_named(operand.name);
    const char *digits = operand.name + strcspn(operand.name, "123456789");
    operand.width = *digits ? (int)strtol(digits, NULL, 10) : 1;
    return operand;
}

static void parse_case(Case *test, char *line) {
    snprintf(test->text, sizeof test->text, "%.*s", (int)strcspn(line, "\n"), line);
    test->result = parse_operand(strtok(line, " "));
    snprintf(test->name, sizeof test->name, "%s", strtok(NULL, "("));
    for (char *parameter; (parameter = strtok(NULL, ",)\n"));)
        test->parameters[test->count++] = parse_operand(parameter);
    test->reference = reference_for(test->name);
}

static int compare_cases(const void *first, const void *second) {
    const Case *left = first, *right = second;
    int order = strcmp(left->name, right->name);
    return order ? order : strcmp(left->text, right->text);
}

// Each name starts at another place, so that the conversions between them cover every pair of types.
static CaseList thinned(CaseList all, size_t limit) {
    size_t kept = 0, names = 0;
    for (size_t first = 0, end = 0; first < all.count; first = end, names++) {
        while (end < all.count && strcmp(all.items[end].name, all.items[first].name) == 0) end++;
        size_t count = end - first;
        for (size_t i = 0; i < count; i++)
            if ((i + names) * limit % count < limit) all.items[kept++] = all.items[first + i];
    }
    return (CaseList){all.items, kept};
}

CaseList read_cases(const char *path, size_t limit) {
    FILE *file = fopen(path, "r");
    CaseList all = {calloc(MOST_OVERLOADS, sizeof(Case)), 0};
    if (!file || !all.items) err(2, "%s", path);
    char line[sizeof all.items->text];
    while (fgets(line, sizeof line, file)) {
        if (all.count == MOST_OVERLOADS) errx(2, "%s lists too many overloads", path);
        parse_case(&all.items[all.count++], line);
    }
    fclose(file);
    qsort(all.items, all.count, sizeof(Case), compare_cases);
    return thinned(all, limit);
}

bool is_load(const Case *test) { return strncmp(test->name, "vload", strlen("vload")) == 0; }
bool is_store(const Case *test) { return strncmp(test->name, "vstore", strlen("vstore")) == 0; }
int pointer_skew(const Case *test) { return strstr(test->name, "a_half") ? 0 : 1; }
