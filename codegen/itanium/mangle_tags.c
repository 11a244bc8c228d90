// ABI tags. Besides its own, a function or a variable gets those of its result or its type that nothing else
// in its symbol shows, so that a change of std::string's layout changes every symbol that depends on it.
#include "codegen/itanium/mangler.h"

#include <stdlib.h>
#include <string.h>

typedef struct TagSearch {
    Arena *arena;
    Map visited;
    TagList tags;
} TagSearch;

static bool contains(TagList tags, const char *tag) {
    list_each(other, tags) if (!strcmp(other, tag)) return true;
    return false;
}

static void add_own_tags(Arena *arena, TagList *tags, const Decl *decl) {
    if (decl->template) add_own_tags(arena, tags, decl->template);
    if (!decl->values) return;
    list_each(tag, decl->values->abi_tags) if (!contains(*tags, tag)) list_push(arena, tags, tag);
}

// The type that a declaration has but its symbol doesn't spell; or null.
static const Type *hidden_type(const Decl *decl) {
    if (decl->kind == DECL_VARIABLE) return decl->type;
    if (decl->kind != DECL_FUNCTION || decl->function->kind == FUNCTION_CONVERSION) return NULL;
    return has_mangled_result(decl) ? NULL : decl->type->base;
}

static void search_type(TagSearch *search, const Type *type);

static void search_name(TagSearch *search, const Decl *decl) {
    for (; decl && !map_get(&search->visited, decl); decl = decl->parent) {
        map_put(search->arena, &search->visited, decl, search);
        add_own_tags(search->arena, &search->tags, decl);
        list_each(argument, decl->arguments) search_type(search, argument);
        if (decl->parent && decl->parent->kind == DECL_FUNCTION)
            search_type(search, hidden_type(decl->parent));
    }
}

static void search_type(TagSearch *search, const Type *type) {
    if (!type || type->kind < BASIC_TYPE_COUNT) return;
    if (type->kind == TYPE_RECORD || type->kind == TYPE_ENUM) search_name(search, type->decl);
    search_type(search, type->base);
    search_type(search, type->other);
    list_each(element, type->list) search_type(search, element);
}

static void add_implicit_tags(Arena *arena, TagList *tags, const Decl *decl) {
    TagSearch hidden = {.arena = arena};
    search_type(&hidden, hidden_type(decl));
    if (!hidden.tags.count) return;
    TagSearch shown = {.arena = arena};
    search_name(&shown, decl);
    if (decl->kind == DECL_FUNCTION) list_each(parameter, decl->type->list) search_type(&shown, parameter);
    list_each(tag, hidden.tags) if (!contains(shown.tags, tag)) list_push(arena, tags, tag);
}

static int compare_tags(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

TagList abi_tags_of(Arena *arena, const Decl *decl) {
    TagList tags = {0};
    if (decl->kind == DECL_NAMESPACE) return tags; // its tags reach a symbol only as implicit ones
    add_own_tags(arena, &tags, decl);
    add_implicit_tags(arena, &tags, decl);
    if (tags.count > 1) qsort((void *)tags.items, tags.count, sizeof *tags.items, compare_tags);
    return tags;
}
