// The calling convention. LLVM counts the registers, and keeps an array wholly in them or wholly on the
// stack.
#include "codegen/target/aarch64/convention.h"

enum { WORD = 8, LARGEST_IN_GENERAL_REGISTERS = 16, MOST_MEMBERS = 4, MIXED = MOST_MEMBERS + 1 };

static bool is_floating_member(const Type *type) {
    return type->kind == TYPE_VECTOR ? type_size(type) == 8 || type_size(type) == 16 : type_is_floating(type);
}

// All vectors of one size count as one type.
static bool are_alike(const Type *first, const Type *second) {
    return first->kind == second->kind && type_size(first) == type_size(second);
}

static uint64_t count_members(const Type *type, const Type **member);

static bool takes_no_room(const Decl *field) {
    return !field->field.width || (field->attributes & ATTRIBUTE_NO_UNIQUE_ADDRESS &&
                                   field->type->kind == TYPE_RECORD && field->type->decl->record->is_empty);
}

static uint64_t count_in_record(const Record *record, const Type **member) {
    uint64_t count = 0;
    list_each(base, record->bases) {
        if (!base.record->record->is_empty) count += count_members(base.record->type, member);
    }
    list_each(field, record->fields) {
        uint64_t own = takes_no_room(field) ? 0 : count_members(field->type, member);
        count = !record->is_union ? count + own : own > count ? own : count;
    }
    return count;
}

// How many members a homogeneous aggregate has (5.9.5), which are all like `*member`; or else MIXED.
static uint64_t count_members(const Type *type, const Type **member) {
    uint64_t count = 1;
    if (type->kind == TYPE_RECORD)
        count = count_in_record(type->decl->record, member);
    else if (type->kind == TYPE_ARRAY)
        count = type->count > 0 ? (uint64_t)type->count * count_members(type->base, member) : MIXED;
    else if (type->kind == TYPE_COMPLEX)
        count = 2 * count_members(type->base, member);
    else if (!*member)
        *member = type;
    else if (!are_alike(*member, type))
        return MIXED;
    bool has_padding = type_size(type) != (*member ? count * type_size(*member) : 0);
    return count > MOST_MEMBERS || has_padding ? MIXED : count;
}

// That of its members, whatever a struct asks for itself.
static uint32_t natural_alignment(const Type *type) {
    if (type->kind != TYPE_RECORD) return type_alignment(type->unqualified);
    uint32_t greatest = 1;
    list_each(base, type->decl->record->bases) {
        if (base.record->record->base_alignment > greatest) greatest = base.record->record->base_alignment;
    }
    list_each(field, type->decl->record->fields) {
        uint32_t own = field->field.width < 0 ? decl_alignment(field) : type_alignment(field->type);
        if (own > greatest) greatest = own;
    }
    return greatest;
}

Placement aarch64_placement(const Type *type) {
    static const Placement indirect = {.is_indirect = true, .registers = 1, .size = WORD, .align = WORD};
    if (type->kind == TYPE_RECORD && type->decl->record->is_passed_in_memory) return indirect;
    const Type *member = NULL;
    uint64_t size = type_size(type), count = count_members(type, &member);
    bool is_homogeneous = count && count != MIXED, is_floating = is_homogeneous && is_floating_member(member);
    if (!is_floating && size > LARGEST_IN_GENERAL_REGISTERS) return indirect;
    return (Placement){.is_floating = is_floating,
                       .registers = (unsigned)(is_floating ? count : (size + WORD - 1) / WORD),
                       .size = (unsigned)size,
                       .align = natural_alignment(type) > WORD ? 2 * WORD : WORD,
                       .member =
                           is_floating || (is_homogeneous && type_size(member) == WORD) ? member : NULL};
}

// Whether LLVM's own rules for a value of the type are the ABI's. Kernels call no outside code with a vector.
static bool is_plain_value(Codegen *g, const Type *type) {
    if (type->kind == TYPE_VECTOR) return g->target->is_device;
    return !is_built_in_place(type) && type->kind != TYPE_COMPLEX && !type_is_method_pointer(type);
}

// LLVM would scatter a vector whose lanes the processor lacks.
static LLVMTypeRef member_type(Codegen *g, const Type *member) {
    if (member->kind != TYPE_VECTOR) return llvm_value_type(g, member);
    bool is_usual = type_size(member->base) <= WORD && member->count != 3;
    return is_usual ? llvm_value_type(g, member) : LLVMVectorType(g->i32, (unsigned)type_size(member) / 4);
}

// LLVM gives a 128-bit integer an even pair of registers.
static LLVMTypeRef piece_type(Codegen *g, Placement place) {
    if (!place.is_floating && place.registers == 2 && place.align > WORD)
        return LLVMIntTypeInContext(g->context, 128);
    LLVMTypeRef part = place.member
                           ? member_type(g, place.member)
                           : LLVMIntTypeInContext(g->context, 8 * (place.size < WORD ? place.size : WORD));
    return place.registers > 1 ? LLVMArrayType2(part, place.registers) : part;
}

static void classify(Codegen *g, Passing *passing) {
    if (is_plain_value(g, passing->type)) {
        passing->kind = passing->type->kind == TYPE_VOID ? PASS_NOTHING : PASS_VALUE;
        return;
    }
    Placement place = aarch64_placement(passing->type);
    passing->kind = place.is_indirect ? PASS_ADDRESS : place.registers ? PASS_PIECES : PASS_NOTHING;
    if (passing->kind != PASS_PIECES) return;
    passing->pieces[0] = piece_type(g, place);
    if (place.is_floating) passing->align = place.align;
}

void aarch64_classify(Codegen *g, Signature *signature) {
    classify(g, &signature->result);
    for (unsigned i = 0; i < signature->count; i++) classify(g, &signature->parameters[i]);
}
