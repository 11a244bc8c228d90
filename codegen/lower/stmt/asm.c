// gcc's inline assembly as LLVM's.
#include "codegen/lower/lower.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// One of LLVM's operands. Its outputs come first, then its inputs, then what `+` outputs read.
typedef struct Operand {
    const char *constraint;
    LLVMValueRef argument;   // null for an output in a register
    LLVMTypeRef memory_type; // if the argument is an address
    LLVMTypeRef result_type; // these two are for an output in a register
    Place place;
} Operand;

typedef struct AsmBuilder {
    Codegen *g;
    const Stmt *statement;
    const Asm *source;
    const AsmDialect *dialect;
    LIST(Operand) operands;
    LIST(LLVMBasicBlockRef) exits; // of an `asm goto`: one for each label, then the one that falls through
} AsmBuilder;

// The position of the operand whose name begins at `*cursor` and ends at a `]`, which the cursor is left on.
static unsigned named_operand(AsmBuilder *b, const char **cursor) {
    const char *name = *cursor;
    size_t length = strcspn(name, "]");
    *cursor += name[length] ? length : length - 1;
    const Asm *source = b->source;
    for (unsigned i = 0; i < source->outputs.count + source->inputs.count; i++) {
        const Identifier *candidate = i < source->outputs.count
                                          ? source->outputs.items[i].name
                                          : source->inputs.items[i - source->outputs.count].name;
        if (candidate && candidate->length == length && !memcmp(candidate->text, name, length)) return i;
    }
    list_each(jump, source->jumps) {
        const Identifier *label = jump->decl->name;
        if (label->length == length && !memcmp(label->text, name, length))
            return b->operands.count + jump_index;
    }
    lowering_error(b->g, b->statement->location, "no operand of this asm is named '%.*s'", (int)length, name);
    return 0;
}

// `cursor` is just after the `%`. Gives the last character that was used.
static const char *translate_reference(AsmBuilder *b, Text *text, const char *cursor) {
    bool has_modifier = isalpha((unsigned char)*cursor) &&
                        (isdigit((unsigned char)cursor[1]) || cursor[1] == '[') && b->dialect->is_for_host;
    const char *start = cursor + has_modifier;
    const char *last = start + 1;
    unsigned long position;
    if (*start == '[') {
        position = named_operand(b, &last);
    } else if (isdigit((unsigned char)*start)) {
        position = strtoul(start, (char **)&last, 10);
        last--;
    } else {
        if (b->dialect->is_for_host)
            lowering_error(b->g, b->statement->location,
                           "a '%%' in this asm is followed by no operand; write '%%%%' for a register");
        text_append_char(text, '%');
        return cursor - 1;
    }
    if (position >= b->operands.count + b->source->jumps.count)
        lowering_error(b->g, b->statement->location, "this asm has no operand %lu", position);
    if (has_modifier)
        text_format(text, "${%lu:%c}", position, *cursor);
    else
        text_format(text, "$%lu", position);
    return last;
}

static const char *translate_text(AsmBuilder *b) {
    Text text = {.arena = b->g->arena};
    bool is_extended = !b->source->is_basic;
    for (const char *cursor = b->source->text; *cursor; cursor++) {
        char next = cursor[1];
        if (*cursor == '$') {
            text_append(&text, "$$");
        } else if (*cursor == '%' && next == '%' && (is_extended || !b->dialect->is_for_host)) {
            text_append_char(&text, *++cursor);
        } else if (is_extended && *cursor == '%' && next && strchr("{|}=", next)) {
            cursor++;
            text_append(&text, next == '=' ? "${:uid}" : (char[]){next, 0});
        } else if (is_extended && *cursor == '%') {
            cursor = translate_reference(b, &text, cursor + 1);
        } else if (is_extended && b->dialect->has_alternatives && strchr("{|}", *cursor)) {
            text_append(&text, *cursor == '{' ? "$(" : *cursor == '|' ? "$|" : "$)");
        } else {
            text_append_char(&text, *cursor);
        }
    }
    return text_string(&text);
}

static const char *alternative_at(const char *constraint, unsigned index) {
    for (const char *comma; index && (comma = strchr(constraint, ',')); index--) constraint = comma + 1;
    return constraint;
}

static bool suits_vector(const AsmOperand *operand, unsigned index) {
    const char *letters = alternative_at(operand->constraint, index);
    return operand->value->type->kind != TYPE_VECTOR || strcspn(letters, "gr") >= strcspn(letters, ",xvw") ||
           !strchr(letters, ',');
}

// Of several alternatives one is kept: the first that puts no vector in a general register.
static unsigned chosen_alternative(const Asm *assembly) {
    for (unsigned index = 0;; index++) {
        bool suits = true;
        list_each(output, assembly->outputs) suits = suits && suits_vector(&output, index);
        list_each(input, assembly->inputs) suits = suits && suits_vector(&input, index);
        if (suits) return index;
    }
}

static const char *named_register(AsmBuilder *b, const char *name) {
    name += *name == '%';
    for (const char *pair = b->dialect->register_prefixes; pair && *pair; pair += 2)
        if (*name == pair[0] && isdigit((unsigned char)name[1]))
            return arena_format(b->g->arena, "{%c%s}", pair[1], name + 1);
    return arena_format(b->g->arena, "{%s}", name);
}

static const char *translate_constraint(AsmBuilder *b, const AsmOperand *operand) {
    const Expr *value = operand->value->kind == EXPR_LOAD ? operand->value->left : operand->value;
    const Decl *variable = value->kind == EXPR_VARIABLE ? value->decl : NULL;
    if (variable && variable->variable.storage == STORAGE_AUTOMATIC && variable->values &&
        variable->values->symbol)
        return named_register(b, variable->values->symbol);
    Text text = {.arena = b->g->arena};
    for (const char *letter = alternative_at(operand->constraint, chosen_alternative(b->source));
         *letter && *letter != ','; letter++) {
        if (strchr("=+&%*?! ", *letter)) continue;
        if (*letter == '@') return arena_format(b->g->arena, "{%s}", letter);
        const char *spelling =
            b->dialect->translate_constraint ? b->dialect->translate_constraint(&letter) : NULL;
        if (spelling) {
            text_append(&text, spelling);
        } else if (*letter == '[') {
            letter++;
            text_format(&text, "%u", named_operand(b, &letter));
        } else {
            text_append(&text, *letter == 'g' ? "imr" : (char[]){*letter, 0});
        }
    }
    return text_string(&text);
}

static const char *memory_letters(const AsmBuilder *b) {
    return b->dialect->memory_letters ? b->dialect->memory_letters : "moV<>";
}

static bool is_only_memory(const AsmBuilder *b, const char *constraint) {
    return *constraint && !constraint[strspn(constraint, memory_letters(b))];
}

// LLVM takes memory whenever it may, which an operand that is a value can't use.
static const char *without_memory(AsmBuilder *b, const char *constraint) {
    if (strchr(constraint, '{')) return constraint;
    Text text = {.arena = b->g->arena};
    for (; *constraint; constraint++)
        if (!strchr(memory_letters(b), *constraint)) text_append_char(&text, *constraint);
    return text_string(&text);
}

static LLVMTypeRef register_type(AsmBuilder *b, const Type *type) {
    if (is_built_in_place(type) || type->kind == TYPE_COMPLEX)
        return LLVMIntTypeInContext(b->g->context, type_size(type) ? (unsigned)type_size(type) * 8 : 8);
    return llvm_memory_type(b->g, type);
}

static LLVMValueRef load_operand(AsmBuilder *b, Place place) {
    if (is_built_in_place(place.type) || place.type->kind == TYPE_COMPLEX)
        return ir_load(b->g, register_type(b, place.type), place.pointer, place.align);
    return emit_to_memory(b->g, emit_load(b->g, place), place.type);
}

static void store_operand(Codegen *g, Place place, LLVMValueRef value) {
    if (is_built_in_place(place.type) || place.type->kind == TYPE_COMPLEX)
        ir_store(g, value, place.pointer, place.align);
    else
        emit_store(g, place, emit_from_memory(g, value, place.type));
}

static Operand in_memory(AsmBuilder *b, const char *prefix, const char *constraint, Place place) {
    return (Operand){.constraint = arena_format(b->g->arena, "%s*%s", prefix, constraint),
                     .argument = place.pointer,
                     .memory_type = llvm_memory_type(b->g, place.type),
                     .place = place};
}

static Operand lower_output(AsmBuilder *b, const AsmOperand *output) {
    const char *constraint = translate_constraint(b, output);
    Place place = emit_place(b->g, output->value);
    if (is_only_memory(b, constraint)) return in_memory(b, "=", constraint, place);
    const char *prefix = strchr(output->constraint, '&') ? "=&" : "=";
    return (Operand){.constraint = arena_format(b->g->arena, "%s%s", prefix, without_memory(b, constraint)),
                     .result_type = register_type(b, place.type),
                     .place = place};
}

// An input that shares an output's register must have its type.
static LLVMValueRef fit_to_output(AsmBuilder *b, const char *constraint, LLVMValueRef value,
                                  const Type *type) {
    Codegen *g = b->g;
    unsigned long position = strtoul(constraint, NULL, 10);
    if (position >= b->source->outputs.count || !b->operands.items[position].result_type) {
        lowering_error(g, b->statement->location, "the constraint '%s' names no output in a register",
                       constraint);
        return value;
    }
    const Operand *output = &b->operands.items[position];
    bool is_convertible =
        (type_is_integral(type) || type->kind == TYPE_POINTER) && type->kind != TYPE_BOOL &&
        (type_is_integral(output->place.type) || output->place.type->kind == TYPE_POINTER) &&
        output->place.type->kind != TYPE_BOOL;
    return is_convertible ? emit_convert(g, value, type->unqualified, output->place.type) : value;
}

static Operand lower_input(AsmBuilder *b, const AsmOperand *input) {
    const char *constraint = translate_constraint(b, input);
    const Expr *value = input->value;
    if (is_only_memory(b, constraint)) return in_memory(b, "", constraint, emit_place(b->g, value));
    bool is_plain =
        value->category == PRVALUE && !is_built_in_place(value->type) && value->type->kind != TYPE_COMPLEX;
    LLVMValueRef argument = is_plain ? emit_to_memory(b->g, emit_value(b->g, value), value->type)
                                     : load_operand(b, emit_place(b->g, value));
    if (isdigit((unsigned char)*constraint)) argument = fit_to_output(b, constraint, argument, value->type);
    return (Operand){.constraint = without_memory(b, constraint), .argument = argument};
}

static Operand lower_read_output(AsmBuilder *b, unsigned position) {
    Operand output = b->operands.items[position];
    if (!output.memory_type)
        return (Operand){.constraint = arena_format(b->g->arena, "%u", position),
                         .argument = load_operand(b, output.place)};
    output.constraint++;
    return output;
}

static const char *join_constraints(AsmBuilder *b) {
    Text text = {.arena = b->g->arena};
    list_each(operand, b->operands) text_format(&text, ",%s", operand.constraint);
    for (uint32_t i = 0; i < b->source->jumps.count; i++) text_append(&text, ",!i");
    list_each(clobber, b->source->clobbers) text_format(&text, ",~%s", named_register(b, clobber));
    if (b->source->is_basic && b->dialect->is_for_host) text_append(&text, ",~{memory}");
    if (b->dialect->implied_clobbers) text_format(&text, ",%s", b->dialect->implied_clobbers);
    return text.length ? text.bytes + 1 : "";
}

static void add_facts(AsmBuilder *b, LLVMValueRef call, bool has_effects) {
    Codegen *g = b->g;
    static const char element_type[] = "elementtype";
    unsigned kind = LLVMGetEnumAttributeKindForName(element_type, sizeof element_type - 1);
    unsigned position = 0;
    list_each(operand, b->operands) {
        position += operand.argument != NULL;
        if (!operand.memory_type) continue;
        has_effects = true;
        LLVMAddCallSiteAttribute(call, position,
                                 LLVMCreateTypeAttribute(g->context, kind, operand.memory_type));
    }
    list_each(clobber, b->source->clobbers) has_effects |= !strcmp(clobber, "memory");
    ir_add_attribute(g, call, LLVMAttributeFunctionIndex, "nounwind", 0);
    if (!has_effects && !b->source->jumps.count) ir_mark_pure(g, call);
    if (g->target->is_device) ir_add_attribute(g, call, LLVMAttributeFunctionIndex, "convergent", 0);
    LLVMMetadataRef location = LLVMValueAsMetadata(ir_i64(g, b->statement->location));
    ir_set_metadata(g, call, "srcloc", LLVMMDNodeInContext2(g->context, &location, 1));
}

static LLVMValueRef emit_asm_call(AsmBuilder *b, unsigned *result_count) {
    Codegen *g = b->g;
    LIST(LLVMTypeRef) results = {0}, parameters = {0};
    ValueList arguments = {0};
    list_each(operand, b->operands) {
        if (operand.argument) {
            list_push(g->arena, &arguments, operand.argument);
            list_push(g->arena, &parameters, LLVMTypeOf(operand.argument));
        } else {
            list_push(g->arena, &results, operand.result_type);
        }
    }
    LLVMTypeRef result = results.count > 1
                             ? LLVMStructTypeInContext(g->context, results.items, results.count, false)
                         : results.count ? results.items[0]
                                         : g->void_type;
    LLVMTypeRef type = LLVMFunctionType(result, parameters.items, parameters.count, false);
    const char *text = translate_text(b);
    const char *constraints = join_constraints(b);
    bool has_effects = b->source->is_volatile || !b->source->outputs.count;
    LLVMValueRef callee = LLVMGetInlineAsm(type, text, strlen(text), constraints, strlen(constraints),
                                           has_effects, false, LLVMInlineAsmDialectATT, false);
    uint32_t labels = b->source->jumps.count;
    LLVMValueRef call =
        labels ? LLVMBuildCallBr(g->builder, type, callee, b->exits.items[labels], b->exits.items, labels,
                                 arguments.items, arguments.count, NULL, 0, "")
               : LLVMBuildCall2(g->builder, type, callee, arguments.items, arguments.count, "");
    add_facts(b, call, has_effects);
    *result_count = results.count;
    return call;
}

static void store_results(AsmBuilder *b, LLVMValueRef call, unsigned count) {
    unsigned next = 0;
    list_each(operand, b->operands) {
        if (!operand.argument)
            store_operand(b->g, operand.place,
                          count > 1 ? LLVMBuildExtractValue(b->g->builder, call, next++, "") : call);
    }
}

LLVMValueRef emit_inline_asm(Codegen *g, const Stmt *statement, const AsmDialect *dialect) {
    const Asm *source = statement->assembly;
    AsmBuilder b = {.g = g, .statement = statement, .source = source, .dialect = dialect};
    if (!g->assembly_location) g->assembly_location = statement->location;
    list_each(output, source->outputs) list_push(g->arena, &b.operands, lower_output(&b, &output));
    list_each(input, source->inputs) list_push(g->arena, &b.operands, lower_input(&b, &input));
    list_each(output, source->outputs) {
        if (strchr(output.constraint, '+'))
            list_push(g->arena, &b.operands, lower_read_output(&b, output_index));
    }
    for (uint32_t i = 0; source->jumps.count && i <= source->jumps.count; i++)
        list_push(g->arena, &b.exits, block_create(g));
    unsigned result_count;
    LLVMValueRef call = emit_asm_call(&b, &result_count);
    if (!b.exits.count) store_results(&b, call, result_count);
    list_each(exit, b.exits) {
        block_enter(g, exit);
        store_results(&b, call, result_count);
        if (exit_index < source->jumps.count) emit_goto(g, source->jumps.items[exit_index]);
    }
    return call;
}
