#include "sema/tree/decl.h"

#include "frontend/base/base.h"

typedef enum BasicClass { CLASS_OTHER, CLASS_SIGNED, CLASS_UNSIGNED, CLASS_FLOATING } BasicClass;

static const struct {
    uint8_t size;
    uint8_t class; // a BasicClass
    uint8_t rank;
} basic_facts[] = {
#define BASIC_TYPE(name, spelling, size, class, rank, code) {size, CLASS_##class, rank},
#include "sema/tree/basic_types.def"
#undef BASIC_TYPE
};

enum { FIRST_CAPACITY = 1 << 10, MADE_UNSIGNED = 1, POINTER_SIZE = 8, LARGEST_ATOMIC = 16 };

// ---- Interning ----

static uint32_t hash_shape(const Type *shape) {
    uint64_t small = shape->kind | shape->variant << 8 | (uint64_t)shape->qualifiers << 16;
    uint64_t hash = hash_mix(small << 32, (uintptr_t)shape->base);
    hash = hash_mix(hash, (uintptr_t)shape->other + (uintptr_t)shape->decl * 3 + (uintptr_t)shape->name * 5);
    hash = hash_mix(hash, (uint64_t)shape->count);
    for (uint32_t i = 0; i < shape->list.count; i++) hash = hash_mix(hash, (uintptr_t)shape->list.items[i]);
    return (uint32_t)hash | 1U << 31;
}

static bool same_shape(const Type *left, const Type *right) {
    return left->hash == right->hash && left->kind == right->kind && left->variant == right->variant &&
           left->qualifiers == right->qualifiers && left->base == right->base &&
           left->other == right->other && left->decl == right->decl && left->name == right->name &&
           left->count == right->count && left->list.count == right->list.count &&
           (!left->list.count ||
            !memcmp(left->list.items, right->list.items, left->list.count * sizeof(Type *)));
}

static void grow_table(TypeTable *types) {
    TypeTable old = *types;
    types->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    size_t size = types->capacity * (sizeof(Type *) + sizeof(uint32_t));
    types->slots = arena_resize(types->arena, NULL, size);
    types->hashes = memset(types->slots + types->capacity, 0, types->capacity * sizeof(uint32_t));
    uint32_t mask = types->capacity - 1;
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (!old.hashes[i]) continue;
        uint32_t index = old.hashes[i] & mask;
        while (types->hashes[index]) index = (index + 1) & mask;
        types->hashes[index] = old.hashes[i];
        types->slots[index] = old.slots[i];
    }
    if (old.slots) arena_resize(types->arena, old.slots, 0);
}

static bool shape_is_dependent(const Type *shape) {
    if (shape->kind >= TYPE_PARAMETER && shape->kind <= TYPE_TERM) return true;
    if (shape->decl && shape->decl->is_pattern) return true;
    if ((shape->base && shape->base->is_dependent) || (shape->other && shape->other->is_dependent))
        return true;
    list_each(part, shape->list) if (part && part->is_dependent) return true;
    return false;
}

// A qualified shape comes with its `unqualified`, whose list it shares. Any other list is copied.
static Type *find_or_add(TypeTable *types, Type *shape) {
    if (types->count >= types->capacity / 2) grow_table(types);
    shape->hash = hash_shape(shape);
    uint32_t mask = types->capacity - 1, index = shape->hash & mask;
    for (; types->hashes[index]; index = (index + 1) & mask)
        if (types->hashes[index] == shape->hash && same_shape(types->slots[index], shape))
            return types->slots[index];
    types->hashes[index] = shape->hash;

    Type *type = arena_copy(types->arena, shape, sizeof(Type));
    type->is_dependent = shape_is_dependent(shape);
    type->list.capacity = type->list.count;
    if (!type->qualifiers) {
        type->unqualified = type;
        size_t list_size = shape->list.count * sizeof(Type *);
        type->list.items = list_size ? arena_copy(types->arena, shape->list.items, list_size) : NULL;
    }
    types->count++;
    return types->slots[index] = type;
}

Type *type_intern(TypeTable *types, Type shape) {
    shape.qualifiers = shape.kind == TYPE_ARRAY ? shape.base->qualifiers : 0;
    if (shape.qualifiers) {
        Type plain = shape;
        plain.base = shape.base->unqualified;
        shape.unqualified = type_intern(types, plain);
    }
    return find_or_add(types, &shape);
}

// What depends on the machine is kept in the type itself, so that asking about one needs nothing else.
static uint8_t basic_variant(TypeKind kind, const Dialect *dialect) {
    switch (kind) {
    case TYPE_CHAR: return dialect->unsigned_char ? MADE_UNSIGNED : 0;
    case TYPE_WCHAR: return dialect->machine->wchar_is_unsigned ? MADE_UNSIGNED : 0;
    case TYPE_HALF: return FORMAT_HALF;
    case TYPE_FLOAT: return FORMAT_SINGLE;
    case TYPE_DOUBLE: return FORMAT_DOUBLE;
    case TYPE_LONG_DOUBLE: return dialect->machine->long_double;
    case TYPE_FLOAT128: return FORMAT_QUAD;
    default: return 0;
    }
}

void type_table_start(TypeTable *types, Arena *arena, const Dialect *dialect) {
    *types = (TypeTable){.arena = arena};
    for (int kind = 0; kind < BASIC_TYPE_COUNT; kind++)
        types->basic[kind] = type_intern(types, (Type){.kind = kind,
                                                       .variant = basic_variant(kind, dialect),
                                                       .count = dialect->machine->largest_vector_alignment});
    if (dialect->machine->long_double == FORMAT_QUAD)
        types->basic[TYPE_FLOAT128] = types->basic[TYPE_LONG_DOUBLE];
    TypeKind in_c = dialect->machine->wchar_is_unsigned ? TYPE_UNSIGNED : TYPE_INT;
    types->wide_character = types->basic[dialect->cplusplus ? TYPE_WCHAR : in_c];
}

// ---- Derived types ----

Type *type_with_qualifiers(TypeTable *types, Type *type, unsigned qualifiers) {
    if (type->qualifiers == qualifiers) return type;
    if (!qualifiers) return type->unqualified;
    // [dcl.ref]/1 and [dcl.fct]/7: qualifiers that reach these through a typedef are ignored.
    if (type->kind == TYPE_ERROR || type->kind == TYPE_FUNCTION || type_is_reference(type)) return type;
    Type shape = *type;
    if (type->kind == TYPE_ARRAY) {
        shape.base = type_with_qualifiers(types, type->base, qualifiers);
        return type_intern(types, shape);
    }
    shape.qualifiers = qualifiers;
    return find_or_add(types, &shape);
}

Type *type_qualified(TypeTable *types, Type *type, unsigned qualifiers) {
    return type_with_qualifiers(types, type, type->qualifiers | qualifiers);
}

Type *type_pointer(TypeTable *types, Type *pointee) {
    return type_intern(types, (Type){.kind = TYPE_POINTER, .base = pointee});
}

Type *type_reference(TypeTable *types, Type *referent, bool is_rvalue) {
    if (type_is_reference(referent)) {
        if (is_rvalue) return referent;
        referent = referent->base;
    }
    TypeKind kind = is_rvalue ? TYPE_RVALUE_REFERENCE : TYPE_LVALUE_REFERENCE;
    return type_intern(types, (Type){.kind = kind, .base = referent});
}

Type *type_array(TypeTable *types, Type *element, int64_t length) {
    return type_intern(types, (Type){.kind = TYPE_ARRAY, .base = element, .count = length});
}

Type *type_function(TypeTable *types, Type *result, TypeList parameters, unsigned flags) {
    return type_intern(types,
                       (Type){.kind = TYPE_FUNCTION, .base = result, .list = parameters, .count = flags});
}

Type *type_vector(TypeTable *types, Type *element, int64_t length, int variant) {
    return type_intern(types,
                       (Type){.kind = TYPE_VECTOR, .variant = variant, .base = element, .count = length});
}

Type *type_named(TypeTable *types, const Type *plain, Identifier *name) {
    return type_intern(types, (Type){.kind = plain->kind,
                                     .variant = plain->variant,
                                     .base = plain->base,
                                     .count = plain->count,
                                     .name = name});
}

Type *type_value(TypeTable *types, Type *type, int64_t value) {
    return type_intern(types, (Type){.kind = TYPE_VALUE, .base = type, .count = value});
}

Type *type_pack(TypeTable *types, TypeList elements) {
    return type_intern(types, (Type){.kind = TYPE_PACK, .list = elements});
}

Type *type_decayed(TypeTable *types, Type *type) {
    if (type->kind == TYPE_ARRAY) return type_pointer(types, type->base);
    if (type->kind == TYPE_FUNCTION) return type_pointer(types, type);
    return type->unqualified;
}

// ---- Properties ----

static BasicClass basic_class(const Type *type) {
    return type->kind < BASIC_TYPE_COUNT ? basic_facts[type->kind].class : CLASS_OTHER;
}

// An enum whose list is still open may have no underlying type yet.
static const Type *enum_base(const Type *type) {
    return type->kind == TYPE_ENUM ? type->decl->enumeration.underlying : NULL;
}

bool type_is_integer(const Type *type) {
    return basic_class(type) == CLASS_SIGNED || basic_class(type) == CLASS_UNSIGNED;
}

bool type_is_integral(const Type *type) { return type->kind == TYPE_ENUM || type_is_integer(type); }

bool type_is_signed(const Type *type) {
    if (enum_base(type)) type = enum_base(type);
    return basic_class(type) == CLASS_SIGNED && type->variant != MADE_UNSIGNED;
}

bool type_is_floating(const Type *type) { return basic_class(type) == CLASS_FLOATING; }

FloatFormat type_float_format(const Type *type) { return type->variant; }

bool type_is_storage_half(const Type *type) { return type->kind == TYPE_HALF && type->name; }

bool type_is_arithmetic(const Type *type) {
    return basic_class(type) != CLASS_OTHER || type->kind == TYPE_COMPLEX;
}

bool type_is_scalar(const Type *type) {
    return type_is_arithmetic(type) || type->kind == TYPE_ENUM || type->kind == TYPE_POINTER ||
           type->kind == TYPE_MEMBER_POINTER || type->kind == TYPE_NULLPTR;
}

bool type_is_reference(const Type *type) {
    return type->kind == TYPE_LVALUE_REFERENCE || type->kind == TYPE_RVALUE_REFERENCE;
}

bool type_is_method_pointer(const Type *type) {
    return type->kind == TYPE_MEMBER_POINTER && type->base->kind == TYPE_FUNCTION;
}

bool type_is_variable_length(const Type *type) {
    for (; type->kind == TYPE_ARRAY; type = type->base)
        if (type->decl) return true;
    return false;
}

bool type_is_variably_modified(const Type *type) {
    for (; type->kind >= TYPE_POINTER && type->kind <= TYPE_FUNCTION; type = type->base)
        if (type->kind == TYPE_ARRAY && type->decl) return true;
    return false;
}

int type_rank(const Type *type) {
    if (enum_base(type)) type = enum_base(type);
    if (type->kind == TYPE_COMPLEX) type = type->base;
    return type->kind < BASIC_TYPE_COUNT ? basic_facts[type->kind].rank : 0;
}

Bits value_bits(const Type *value) {
    if (value->other) return (Bits)value->other->count << 64 | (uint64_t)value->count;
    return type_is_signed(value->base) ? (Bits)(__int128)value->count : (uint64_t)value->count;
}

Quad value_as_floating(const Type *value) {
    union {
        Bits bits;
        Quad number;
    } both = {value_bits(value)};
    return both.number;
}

Type *type_without_reference(Type *type) { return type_is_reference(type) ? type->base : type; }

Type *type_element(Type *type) {
    while (type->kind == TYPE_ARRAY) type = type->base;
    return type;
}

Type *type_underlying(Type *type) { return (enum_base(type) ? enum_base(type) : type)->unqualified; }

Decl *type_destructor(Type *type) {
    type = type_element(type);
    if (type->kind != TYPE_RECORD || type->decl->record->has_trivial_destructor) return NULL;
    return type->decl->record->destructor;
}

// ---- Size and alignment ----

uint64_t type_size(const Type *type) {
    if (type->kind < BASIC_TYPE_COUNT) return basic_facts[type->kind].size;
    switch (type->kind) {
    case TYPE_COMPLEX: return 2 * type_size(type->base);
    case TYPE_VECTOR: return (type->count == 3 ? 4 : type->count) * type_size(type->base);
    case TYPE_POINTER:
    case TYPE_LVALUE_REFERENCE:
    case TYPE_RVALUE_REFERENCE:
    case TYPE_HANDLE: return POINTER_SIZE;
    case TYPE_MEMBER_POINTER: return type_is_method_pointer(type) ? 2 * POINTER_SIZE : POINTER_SIZE;
    case TYPE_ARRAY: return type->count > 0 ? type->count * type_size(type->base) : 0;
    case TYPE_RECORD: return type->decl->record->size;
    case TYPE_ENUM: return enum_base(type) ? type_size(enum_base(type)) : basic_facts[TYPE_INT].size;
    default: return 1;
    }
}

static uint32_t natural_alignment(const Type *type) {
    switch (type->kind) {
    case TYPE_COMPLEX: return type_alignment(type->base);
    case TYPE_MEMBER_POINTER: return POINTER_SIZE;
    case TYPE_RECORD: return type->decl->record->alignment ? type->decl->record->alignment : 1;
    case TYPE_ENUM: return type->decl->alignment > type_size(type) ? type->decl->alignment : type_size(type);
    case TYPE_VECTOR: {
        uint64_t limit =
            type->variant == VECTOR_GNU && type->base->kind < BASIC_TYPE_COUNT ? type->base->count : 0;
        return limit && limit < type_size(type) ? limit : type_size(type);
    }
    default: return type_size(type);
    }
}

uint32_t type_alignment(const Type *type) {
    while (type->kind == TYPE_ARRAY) type = type->base;
    uint32_t alignment = natural_alignment(type);
    if (!(type->qualifiers & QUALIFIER_ATOMIC)) return alignment;
    // As in gcc, an atomic object that one instruction could reach is aligned for it.
    uint64_t size = type_size(type);
    return size > alignment && size <= LARGEST_ATOMIC && !(size & (size - 1)) ? size : alignment;
}
