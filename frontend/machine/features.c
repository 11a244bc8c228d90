// Sets of a processor's features.
#include "frontend/machine/machine.h"

#include <ctype.h>
#include <string.h>

typedef struct Word {
    const char *text;
    size_t length; // 0 after the last
} Word;

static Word first_word(const char *text) {
    text += strspn(text, ", ");
    return (Word){text, strcspn(text, ", ")};
}

#define each_word(word, words) \
    for (Word word = first_word(words); word.length; word = first_word(word.text + word.length))

// The bit for its position among the names, or 0.
static FeatureSet bit_in(const char *names, Word sought) {
    FeatureSet bit = 1;
    each_word(word, names) {
        if (word.length == sought.length && !strncmp(word.text, sought.text, word.length)) return bit;
        bit <<= 1;
    }
    return 0;
}

static FeatureSet set_of(const ProcessorOptions *known, const char *names) {
    FeatureSet set = 0;
    each_word(word, names) set |= bit_in(known->features, word);
    return set;
}

static FeatureSet with_needs(const ProcessorOptions *known, FeatureSet set) {
    for (const struct FeatureNeeds *row = known->needs; row->names; row++)
        if (set & set_of(known, row->names)) set |= set_of(known, row->needed);
    return set;
}

static FeatureSet without_dependents(const ProcessorOptions *known, FeatureSet set, FeatureSet removed) {
    for (FeatureSet bit = 1; bit && set & removed; bit <<= 1)
        if (set & bit && !(bit & removed) && with_needs(known, bit) & removed) set &= ~bit;
    return set & ~removed;
}

FeatureSet features_of(const Machine *machine, const char *list) {
    const ProcessorOptions *known = &machine->processors;
    FeatureSet set = 0;
    each_word(word, list) {
        FeatureSet bit = bit_in(known->features, (Word){word.text + 1, word.length - 1});
        if (*word.text == '-')
            set = without_dependents(known, set, bit);
        else if (bit & ~set)
            set |= with_needs(known, bit);
    }
    return set;
}

const char *features_completed(Arena *arena, const Machine *machine, const char *list) {
    FeatureSet set = features_of(machine, list);
    Text text = {.arena = arena};
    text_append(&text, list);
    each_word(word, machine->processors.features) {
        if (set & 1) text_format(&text, ",+%.*s", (int)word.length, word.text);
        set >>= 1;
    }
    return text_string(&text);
}

const char *first_feature(Arena *arena, const Machine *machine, FeatureSet set) {
    const ProcessorOptions *known = &machine->processors;
    Word found = {"", 0};
    each_word(word, known->features) {
        FeatureSet bit = bit_in(known->features, word);
        if (set & bit && (!found.length || with_needs(known, bit) & bit_in(known->features, found)))
            found = word;
    }
    return arena_format(arena, "%.*s", (int)found.length, found.text);
}

static void define_macro(Text *text, Word feature) {
    text_append(text, "#define __");
    for (size_t i = 0; i < feature.length; i++)
        text_append_char(text, feature.text[i] == '.' ? '_' : (char)toupper(feature.text[i]));
    text_append(text, "__ 1\n");
}

const char *feature_macros(Arena *arena, const Machine *machine, const char *list) {
    const ProcessorOptions *known = &machine->processors;
    FeatureSet set = features_of(machine, list), bit = 1;
    Text text = {.arena = arena};
    for (const MacroDefinition *macro = known->macros; macro && macro->name; macro++)
        if (set & set_of(known, macro->name)) text_format(&text, "#define %s 1\n", macro->value);
    if (known->macros) return text_string(&text);
    each_word(word, known->always_on) if (!bit_in(known->unannounced, word)) define_macro(&text, word);
    each_word(word, known->features) {
        if (set & bit && !bit_in(known->unannounced, word)) define_macro(&text, word);
        bit <<= 1;
    }
    return text_string(&text);
}

static bool take_start(Word *word, const char *start) {
    size_t length = strlen(start);
    if (strncmp(word->text, start, length) != 0) return false;
    *word = (Word){word->text + length, word->length - length};
    return true;
}

static const struct ProcessorGroup *group_of(const struct ProcessorGroup *group, Word name) {
    while (group->names && !bit_in(group->names, name)) group++;
    return group->names ? group : NULL;
}

const struct ProcessorGroup *find_processor(const struct ProcessorGroup *groups, const char *name) {
    return group_of(groups, (Word){name, strlen(name)});
}

static bool add_target(Text *list, const ProcessorOptions *known, Word name) {
    if (take_start(&name, "tune=") || take_start(&name, "prefer-vector-width=") || bit_in("default", name) ||
        bit_in(known->always_on, name))
        return true;
    bool is_architecture = take_start(&name, "arch=");
    if (is_architecture || take_start(&name, "cpu=")) {
        const struct ProcessorGroup *group =
            group_of(is_architecture && known->architectures ? known->architectures : known->groups, name);
        if (group) text_append(list, group->features);
        return group;
    }
    bool is_on = !take_start(&name, "no-") && !(known->architectures && take_start(&name, "no"));
    for (const struct FeatureAlias *alias = known->aliases; alias->name; alias++)
        if (bit_in(alias->name, name)) name = first_word(is_on ? alias->turns_on : alias->turns_off);
    if (!bit_in(known->features, name)) return false;
    text_format(list, ",%c%.*s", is_on ? '+' : '-', (int)name.length, name.text);
    return true;
}

const char *target_features(Arena *arena, const Machine *machine, const char *names, const char **unknown) {
    Text list = {.arena = arena};
    char *words = arena_copy(arena, names, strlen(names) + 1);
    for (char *plus = words; machine->processors.architectures && (plus = strchr(plus, '+'));) *plus = ',';
    each_word(name, words) {
        if (!add_target(&list, &machine->processors, name))
            *unknown = arena_format(arena, "%.*s", (int)name.length, name.text);
    }
    return text_string(&list);
}
