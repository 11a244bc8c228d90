// Inline PTX reaches the driver as it is, and one bad instruction there costs the program all the file's
// kernels. So what is left of it after optimisation is read here: for the version that it needs, and for the
// mistakes that show without assembling it.
#include "codegen/target/nvptx/isa.h"
#include "codegen/target/nvptx/nvptx.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Reader {
    Codegen *g;
    int version;
    Text declarations; // of registers, in the whole module
    LLVMValueRef call;
    Location location;
    const char *instruction; // its opcode and modifiers
} Reader;

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || strchr("_$%", character);
}

static size_t name_length(const char *text) {
    size_t length = 0;
    while (text[length] && is_name_character(text[length])) length++;
    return length;
}

static const char *skip_space(const char *text) { return text + strspn(text, " \t\r\n"); }

// The statement's text with spaces for its comments, and LLVM's `${:uid}` as part of a name.
static char *plain_text(Codegen *g, LLVMValueRef assembly) {
    size_t length;
    const char *source = LLVMGetInlineAsmAsmString(assembly, &length);
    char *text = arena_format(g->arena, "%.*s", (int)length, source);
    for (char *next = text; *next; next++) {
        char *end = !strncmp(next, "/*", 2) ? strstr(next + 2, "*/") : NULL;
        if (end) memset(next, ' ', (size_t)(end + 2 - next));
        if (!strncmp(next, "//", 2)) memset(next, ' ', strcspn(next, "\n"));
        if (!strncmp(next, "${:uid}", 7)) memset(next, '_', 7);
    }
    return text;
}

static void require(Reader *reader, const char *what) {
    Architecture own = dialect_architecture(reader->g->dialect);
    IsaNeed need = isa_need_of(what, own.number);
    if (need.version > reader->version) reader->version = need.version;
    if (own.number < need.architecture || (need.is_specific && !own.variant))
        lowering_error(reader->g, reader->location,
                       "the PTX '%s' needs sm_%d%s, but this is compiled for sm_%d%.1s", what,
                       need.is_specific && own.number > need.architecture && !need.gone_from
                           ? own.number
                           : need.architecture,
                       need.is_specific ? "a" : " or later", own.number, &own.variant);
    else if (need.gone_from && own.number >= need.gone_from)
        lowering_error(reader->g, reader->location,
                       "sm_%d has no PTX instruction '%s'; that ends before sm_%d", own.number, what,
                       need.gone_from);
}

// A modifier with a `$` takes in an operand.
static bool has_known_words(Reader *reader, Word opcode) {
    const char *instruction = reader->instruction;
    if (!isa_is_opcode(opcode)) {
        lowering_error(reader->g, reader->location, "'%.*s' is no PTX instruction", (int)opcode.length,
                       opcode.text);
        return false;
    }
    for (Word word = opcode; word.text[word.length];) {
        word.text += word.length + 1;
        word.length = strcspn(word.text, ".");
        if (memchr(word.text, '$', word.length) || isa_is_modifier(word)) continue;
        lowering_error(reader->g, reader->location, "'.%.*s' in '%s' is no modifier of a PTX instruction",
                       (int)word.length, word.text, instruction);
        return false;
    }
    return true;
}

// The width of the register that the operand's constraint asks for, or 0 if it is none.
static unsigned operand_width(const Reader *reader, unsigned long number) {
    size_t length;
    const char *constraint = LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(reader->call), &length);
    for (; number && strchr(constraint, ','); number--) constraint = strchr(constraint, ',') + 1;
    static const struct {
        char letter;
        unsigned width;
    } widths[] = {{'h', 16}, {'r', 32}, {'f', 32}, {'l', 64}, {'d', 64}};
    constraint += strspn(constraint, "=&");
    for (size_t i = 0; i < ARRAY_LENGTH(widths); i++)
        if (constraint[0] == widths[i].letter && strchr(",", constraint[1])) return widths[i].width;
    return 0;
}

// That of the instruction's operands, or 0 if they differ.
static unsigned uniform_width(const char *instruction, Word opcode) {
    static const char plain_types[] = "b16 s16 u16 b32 s32 u32 f32 b64 s64 u64 f64";
    const char *type = strrchr(instruction, '.');
    if (!type || !isa_has_uniform_operands(opcode) ||
        !word_is_among((Word){type + 1, strlen(type + 1)}, plain_types, ' '))
        return 0;
    return (unsigned)strtoul(type + 2, NULL, 10);
}

// The compiler's own registers are numbered, as are some special ones.
static void check_register(Reader *reader, Word name) {
    const char *text = arena_format(reader->g->arena, "%.*s", (int)name.length, name.text);
    if (isa_is_special_register((Word){name.text + 1, name.length - 1}))
        require(reader, text);
    else if (!strpbrk(text, "0123456789$") && !strstr(text_string(&reader->declarations), text))
        lowering_error(reader->g, reader->location, "'%s' is no register of PTX", text);
}

static void check_operands(Reader *reader, const char *text, const char *end, unsigned width) {
    for (size_t length; text < end; text += length ? length : 1) {
        length = name_length(text);
        if (*text == '%' && length > 1) check_register(reader, (Word){text, length});
        if (*text != '$' || !isdigit((unsigned char)text[1]) || !width) continue;
        unsigned given = operand_width(reader, strtoul(text + 1, NULL, 10));
        if (given && given != width)
            lowering_error(reader->g, reader->location, "operand %.*s has %u bits, but '%s' takes %u",
                           (int)length - 1, text + 1, given, reader->instruction, width);
    }
}

// PTX has taken a third source of min and max since version 8.8.
static void note_three_sources(Reader *reader, Word opcode, const char *text, const char *end) {
    enum { FIRST_WITH_THREE = 88 };
    int commas = 0;
    for (; text < end; text++) commas += *text == ',';
    if (commas == 3 && word_is_among(opcode, "min max", ' ') && reader->version < FIRST_WITH_THREE)
        reader->version = FIRST_WITH_THREE;
}

// An asm statement may end within a list of operands, for the next to go on with.
static bool is_left_open(const char *end) {
    while (isspace((unsigned char)end[-1])) end--;
    return strchr(",{[(", end[-1]);
}

// Returns where it ends.
static const char *read_instruction(Reader *reader, const char *text) {
    const char *end = strchrnul(text, ';');
    // ptxas lets spaces stand between modifiers.
    Text instruction = {.arena = reader->g->arena};
    do {
        size_t length = strcspn(text, " \t\r\n;,{}[(%");
        text_append_bytes(&instruction, text, length);
        text = skip_space(text + length);
    } while (*text == '.');
    reader->instruction = text_string(&instruction);
    Word opcode = {reader->instruction, strcspn(reader->instruction, ".")};
    if (*text == ',' || memchr(opcode.text, '$', opcode.length) || !has_known_words(reader, opcode))
        return end;
    require(reader, reader->instruction);
    check_operands(reader, text, end, uniform_width(reader->instruction, opcode));
    note_three_sources(reader, opcode, text, end);
    if (!*end && !is_left_open(end))
        lowering_error(reader->g, reader->location, "the PTX instruction '%s' lacks its ';'",
                       reader->instruction);
    return end;
}

// statement: '{' | '}' | label ':' | directive ';' | ('@' '!'? predicate)? instruction ';'
static const char *read_statement(Reader *reader, const char *text) {
    if (strchr("{};", *text)) return text + 1;
    if (*text == '@') {
        text = skip_space(text + 1);
        text = skip_space(text + (*text == '!'));
        return text + name_length(text);
    }
    const char *after_name = skip_space(text + name_length(text));
    if (after_name[0] == ':' && after_name[1] != ':') return after_name + 1;
    return isalpha((unsigned char)*text) ? read_instruction(reader, text) : strchrnul(text, ';');
}

static Location location_of(Codegen *g, LLVMValueRef call) {
    static const char name[] = "srcloc";
    LLVMValueRef node = LLVMGetMetadata(call, LLVMGetMDKindIDInContext(g->context, name, sizeof name - 1)),
                 value;
    if (!node || LLVMGetMDNodeNumOperands(node) != 1) return 0;
    LLVMGetMDNodeOperands(node, &value);
    return (Location)LLVMConstIntGetZExtValue(value);
}

// One call of each distinct statement. Unrolling makes many copies.
static ValueList assembly_calls(Codegen *g) {
    ValueList calls = {0};
    Map seen = {0};
    each_function(function, g->module) {
        each_instruction(call, function) {
            if (LLVMIsACallInst(call) && LLVMIsAInlineAsm(LLVMGetCalledValue(call)) &&
                set_add(g, &seen, LLVMGetCalledValue(call)))
                list_push(g->arena, &calls, call);
        }
    }
    return calls;
}

int gpu_check_inline_ptx(Codegen *g) {
    enum { FIRST_WITH_SPILLING_TO_SHARED = 90 };
    Reader reader = {.g = g, .declarations = {.arena = g->arena}};
    ValueList calls = assembly_calls(g);
    LIST(const char *) texts = {0};
    list_each(call, calls) list_push(g->arena, &texts, plain_text(g, LLVMGetCalledValue(call)));
    list_each(text, texts) {
        for (const char *next = text; (next = strstr(next, ".reg")); next++)
            text_append_bytes(&reader.declarations, next, strcspn(next, ";"));
        if (strstr(text, "enable_smem_spilling")) reader.version = FIRST_WITH_SPILLING_TO_SHARED;
    }
    list_each(text, texts) {
        reader.call = calls.items[text_index];
        reader.location = location_of(g, reader.call);
        while (*(text = skip_space(text))) text = read_statement(&reader, text);
    }
    return reader.version;
}
