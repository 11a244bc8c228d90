// Reads PTX a statement at a time, and hands each instruction to its opcode's translator.
#include "codegen/target/cpu/ptx/ptx.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// A register, or with `count` the family `name<count>`, whose members are made as they are used.
typedef struct Declaration {
    const char *name;
    long count;
    unsigned width;
    unsigned depth; // of the braces around it
    LLVMValueRef *slots;
} Declaration;

typedef struct Label {
    const char *name;
    LLVMBasicBlockRef block;
    unsigned depth;
    unsigned text;      // the one that placed it, from 1; or 0
    bool takes_outputs; // a text with outputs branches to it, and has yet to place it
} Label;

typedef struct PtxParser {
    Codegen *g;
    const char *next;
    const PtxOperand *arguments;
    unsigned argument_count;
    LIST(Declaration) declarations;
    LIST(Label) labels;
    unsigned depth;
    unsigned text; // how many it has begun
    bool has_outputs;
    bool has_failed;
} Parser;

static char peek(Parser *p) {
    for (;;) {
        while (isspace((unsigned char)*p->next)) p->next++;
        const char *end = after_prefix(p->next, "/*") ? strstr(p->next + 2, "*/") : NULL;
        if (end)
            p->next = end + 2;
        else if (after_prefix(p->next, "//"))
            p->next += strcspn(p->next, "\n");
        else
            return *p->next;
    }
}

static bool accept(Parser *p, char character) {
    if (peek(p) != character) return false;
    p->next++;
    return true;
}

static void expect(Parser *p, char character) { p->has_failed |= !accept(p, character); }

// A name, with its dots. `::` occurs in modifiers, and `%=` has become `${:uid}`.
static const char *read_word(Parser *p) {
    peek(p);
    const char *start = p->next;
    for (;;) {
        const char *rest = after_prefix(p->next, "::");
        if (!rest) rest = after_prefix(p->next, "$$");
        if (!rest) rest = after_prefix(p->next, "${:uid}");
        if (!rest && *p->next && (isalnum((unsigned char)*p->next) || strchr("_.%", *p->next)))
            rest = p->next + 1;
        if (!rest) break;
        p->next = rest;
    }
    p->has_failed |= p->next == start;
    const char *word = arena_format(p->g->arena, "%.*s", (int)(p->next - start), start);
    return strstr(word, "${:uid}") ? arena_format(p->g->arena, "%s$%u", word, p->text) : word;
}

// Decimal, hexadecimal, octal and binary integers; reals in decimal, or as their bits after 0f and 0d.
static PtxOperand parse_number(Parser *p) {
    const char *start = p->next;
    char *end;
    int form = start[0] == '0' ? tolower((unsigned char)start[1]) : 0;
    bool has_prefix = form == 'f' || form == 'd' || form == 'b';
    uint64_t bits = strtoull(start + (has_prefix ? 2 : 0), &end, form == 'b' ? 2 : has_prefix ? 16 : 0);
    PtxOperand number = {.kind = form == 'f' || form == 'd' ? PTX_REAL : PTX_INTEGER,
                         .integer = (int64_t)bits};
    if (form == 'f') {
        float single;
        memcpy(&single, &bits, sizeof(single));
        number.real = single;
    } else if (form == 'd') {
        memcpy(&number.real, &bits, sizeof(bits));
    } else if (*end == '.' || *end == 'e' || *end == 'E') {
        number = (PtxOperand){.kind = PTX_REAL, .real = strtod(start, &end)};
    }
    p->next = end + (*end == 'U');
    return number;
}

// `$3` or `${3}`.
static PtxOperand parse_argument(Parser *p) {
    bool is_braced = accept(p, '{');
    char *end;
    unsigned long position = strtoul(p->next, &end, 10);
    p->has_failed |= end == p->next || position >= p->argument_count;
    p->next = end;
    if (is_braced) expect(p, '}');
    PtxOperand argument = p->has_failed ? (PtxOperand){0} : p->arguments[position];
    if (*p->next == '.') argument.selector = read_word(p) + 1;
    return argument;
}

static PtxOperand find_name(Parser *p, const char *name) {
    const char *selector = strchr(name, '.');
    for (uint32_t i = p->declarations.count; i-- > 0;) {
        const Declaration *declaration = &p->declarations.items[i];
        const char *rest = after_prefix(name, declaration->name);
        if (!rest || (declaration->count ? !isdigit((unsigned char)*rest) : *rest && rest != selector))
            continue;
        long member = strtol(rest, NULL, 10);
        if (member && member >= declaration->count) continue;
        if (!declaration->slots[member])
            declaration->slots[member] = ir_alloca(p->g, ptx_slot_type(p->g, declaration->width), 8);
        return (PtxOperand){.kind = PTX_REGISTER,
                            .slot = declaration->slots[member],
                            .width = declaration->width,
                            .selector = selector ? selector + 1 : NULL};
    }
    return (PtxOperand){.kind = strcmp(name, "_") == 0 ? PTX_NOTHING : PTX_NAME, .name = name};
}

static PtxOperand parse_simple_operand(Parser *p) {
    bool is_negated = accept(p, '!');
    bool is_negative = accept(p, '-');
    PtxOperand operand;
    if (isdigit((unsigned char)peek(p)))
        operand = parse_number(p);
    else if (!after_prefix(p->next, "$$") && accept(p, '$'))
        operand = parse_argument(p);
    else
        operand = find_name(p, read_word(p));
    operand.is_negated = is_negated;
    if (is_negative) {
        p->has_failed |= operand.kind != PTX_INTEGER && operand.kind != PTX_REAL;
        operand.integer = (int64_t)-(uint64_t)operand.integer;
        operand.real = -operand.real;
    }
    return operand;
}

// operand: '{' simple (',' simple)* '}' | '[' simple ('+' simple)* ']' | simple ('|' simple)?
static PtxOperand parse_operand(Parser *p) {
    bool is_vector = accept(p, '{');
    bool is_address = !is_vector && accept(p, '[');
    PtxOperand whole = {.kind = is_vector ? PTX_VECTOR : is_address ? PTX_ADDRESS : PTX_PAIR};
    do list_push(p->g->arena, &whole.parts, parse_simple_operand(p));
    while (accept(p, is_vector ? ',' : is_address ? '+' : '|'));
    if (is_vector || is_address) expect(p, is_vector ? '}' : ']');
    return !is_address && whole.parts.count == 1 ? whole.parts.items[0] : whole;
}

// declaration: '.reg' type name ('<' count '>')? (',' ...)* ';'
static void parse_declaration(Parser *p, const char *attached_type) {
    const char *type_name = *attached_type ? attached_type : read_word(p);
    const Format *type = *type_name == '.' ? ptx_type(type_name + 1) : NULL;
    p->has_failed |= !type;
    while (!p->has_failed) {
        Declaration declaration = {
            .name = read_word(p), .width = type->width * type->lanes, .depth = p->depth};
        if (accept(p, '<')) {
            declaration.count = parse_simple_operand(p).integer & 0xffff;
            expect(p, '>');
        }
        declaration.slots = arena_array(p->g->arena, LLVMValueRef, declaration.count + 1);
        list_push(p->g->arena, &p->declarations, declaration);
        if (!accept(p, ',')) break;
    }
}

// In the innermost scope.
static Label *find_label(Parser *p, const char *name) {
    for (uint32_t i = p->labels.count; i && p->labels.items[i - 1].depth == p->depth; i--)
        if (strcmp(p->labels.items[i - 1].name, name) == 0) return &p->labels.items[i - 1];
    list_push(p->g->arena, &p->labels,
              (Label){.name = name, .block = ir_append_block(p->g), .depth = p->depth});
    return &p->labels.items[p->labels.count - 1];
}

// Outputs reach their variables at the end of a text, so one that has any can't branch out of itself.
static LLVMBasicBlockRef refer_to_label(Parser *p, const char *name) {
    Label *label = find_label(p, name);
    label->takes_outputs |= p->has_outputs && label->text != p->text;
    return label->block;
}

// A label that the scope hasn't placed is one of the scope around it.
static void close_scope(Parser *p) {
    LIST(Label) outer = {0};
    p->has_failed |= p->depth == 0;
    if (p->has_failed) return;
    while (p->declarations.count && p->declarations.items[p->declarations.count - 1].depth >= p->depth)
        p->declarations.count--;
    while (p->labels.count && p->labels.items[p->labels.count - 1].depth == p->depth) {
        Label label = p->labels.items[--p->labels.count];
        p->has_failed |= label.text && label.takes_outputs;
        if (!label.text) list_push(p->g->arena, &outer, label);
    }
    p->depth--;
    LLVMBasicBlockRef current = LLVMGetInsertBlock(p->g->builder);
    list_each(label, outer) {
        LLVMPositionBuilderAtEnd(p->g->builder, label.block);
        LLVMBuildBr(p->g->builder,
                    label.takes_outputs ? refer_to_label(p, label.name) : find_label(p, label.name)->block);
    }
    LLVMPositionBuilderAtEnd(p->g->builder, current);
}

static void jump_and_resume(Parser *p, LLVMBasicBlockRef target, LLVMBasicBlockRef resumed) {
    LLVMBuildBr(p->g->builder, target);
    LLVMPositionBuilderAtEnd(p->g->builder, resumed);
}

static void place_label(Parser *p, const char *name) {
    Label *label = find_label(p, name);
    p->has_failed |= label->text != 0;
    label->text = p->text;
    label->takes_outputs = false;
    if (!p->has_failed) jump_and_resume(p, label->block, label->block);
}

static PtxInstruction split_opcode(Codegen *g, const char *text) {
    PtxInstruction in = {.g = g, .builder = g->builder, .text = text};
    char *rest = arena_format(g->arena, "%s", text);
    unsigned type_count = 0;
    in.opcode = strsep(&rest, ".");
    while (rest) {
        const char *modifier = strsep(&rest, ".");
        const Format *type = ptx_type(modifier);
        if (type && type_count < ARRAY_LENGTH(in.types))
            in.types[type_count++] = type;
        else
            list_push(g->arena, &in.modifiers, modifier);
    }
    in.type = in.types[0];
    return in;
}

static const PtxOpcode *find_opcode(const PtxInstruction *in) {
    const PtxOpcode *const tables[] = {ptx_integer_opcodes, ptx_floating_opcodes, ptx_memory_opcodes,
                                       ptx_thread_opcodes,  ptx_matrix_opcodes,   ptx_video_opcodes};
    // A comparison goes by the type that it compares, which comes last.
    const Format *type = strcmp(in->opcode, "set") == 0 ? in->types[1] : in->type;
    for (size_t i = 0; i < ARRAY_LENGTH(tables); i++)
        for (const PtxOpcode *row = tables[i]; row->name; row++)
            if (strcmp(row->name, in->opcode) == 0 &&
                (!row->kinds || (type && strchr(row->kinds, type->kind))))
                return row;
    return NULL;
}

static void translate_instruction(Parser *p, PtxInstruction *in) {
    const PtxOpcode *opcode = find_opcode(in);
    if (opcode) {
        in->code = opcode->code;
        opcode->translate(in);
    } else if (strcmp(in->opcode, "bra") == 0 && ptx_operand(in, 0)->kind == PTX_NAME) {
        ptx_take(in, "uni");
        jump_and_resume(p, refer_to_label(p, ptx_operand(in, 0)->name), ir_append_block(p->g));
    } else {
        in->has_failed = true;
    }
    p->has_failed |= in->has_failed || in->modifiers.count;
}

// instruction: ('@' simple)? opcode (operand (',' operand)*)? ';'
static void parse_instruction(Parser *p, const char *opcode, const PtxOperand *guard) {
    PtxInstruction in = split_opcode(p->g, opcode);
    if (peek(p) != ';') {
        do list_push(p->g->arena, &in.operands, parse_operand(p));
        while (accept(p, ','));
    }
    if (p->has_failed) return;
    LLVMBasicBlockRef after = guard ? ir_append_block(p->g) : NULL;
    if (guard) {
        LLVMBasicBlockRef guarded = ir_append_block(p->g);
        LLVMBuildCondBr(in.builder, ptx_read(&in, guard, ptx_type("pred")), guarded, after);
        LLVMPositionBuilderAtEnd(in.builder, guarded);
    }
    translate_instruction(p, &in);
    if (guard) jump_and_resume(p, after, after);
}

// Gives the statement's first word.
static const char *parse_statement(Parser *p) {
    bool is_guarded = accept(p, '@');
    PtxOperand guard = is_guarded ? parse_simple_operand(p) : (PtxOperand){0};
    const char *word = read_word(p);
    if (accept(p, ':')) {
        place_label(p, word);
        return word;
    }
    if (after_prefix(word, ".reg"))
        parse_declaration(p, after_prefix(word, ".reg"));
    else if (strcmp(word, ".pragma") == 0)
        p->next += strcspn(p->next, ";");
    else
        parse_instruction(p, word, is_guarded ? &guard : NULL);
    expect(p, ';');
    return word;
}

Parser *ptx_begin(Codegen *g) {
    Parser *p = arena_new(g->arena, Parser);
    p->g = g;
    return p;
}

const char *ptx_translate(Parser *p, const char *text, const PtxOperand *operands, unsigned count,
                          bool has_outputs) {
    p->next = text;
    p->arguments = operands;
    p->argument_count = count;
    p->has_outputs = has_outputs;
    p->text++;
    while (peek(p)) {
        const char *word = "}";
        if (accept(p, '{'))
            p->depth++;
        else if (accept(p, '}'))
            close_scope(p);
        else if (!accept(p, ';'))
            word = parse_statement(p);
        if (p->has_failed) return *word ? word : text;
    }
    list_each(label, p->labels) if (label.takes_outputs) return arena_format(p->g->arena, "bra %s",
                                                                             label.name);
    return NULL;
}

const char *ptx_finish(Parser *p) {
    list_each(label, p->labels) if (!label.text) return arena_format(p->g->arena, "bra %s", label.name);
    return NULL;
}
