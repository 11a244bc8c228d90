// Prints a C++ program of random expressions over bit-fields, enums and casts: integers SEED CASES.
// The program prints the type and the value of each, as a constant expression and at run time.
//
// The generator follows types and values only to keep clear of undefined behaviour.
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef __int128 Number;

typedef struct Type {
    const char *name;
    int bits;
    bool is_signed;
    bool is_enum;
    bool is_scoped;
    int value_bits;              // an enum without a fixed type holds fewer values than its bits could
    const struct Type *promoted; // null if it is its own
} Type;

enum { INT, UNSIGNED, LONG, UNSIGNED_LONG, LONG_LONG, UNSIGNED_LONG_LONG, BOOL, BASIC_COUNT = 15 };
enum { ENUM_COUNT = 12, MOST_ENUMERATORS = 5, FIELD_COUNT = 40 };

// Those up to BOOL are in order of rank, each unsigned one after its signed one.
static Type types[BASIC_COUNT + ENUM_COUNT] = {
    {.name = "int", .bits = 32, .is_signed = true},
    {.name = "unsigned", .bits = 32},
    {.name = "long", .bits = 64, .is_signed = true},
    {.name = "UnsignedLong", .bits = 64},
    {.name = "LongLong", .bits = 64, .is_signed = true},
    {.name = "UnsignedLongLong", .bits = 64},
    {.name = "bool", .bits = 1, .promoted = types + INT},
    {.name = "char", .bits = 8, .is_signed = true, .promoted = types + INT},
    {.name = "SignedChar", .bits = 8, .is_signed = true, .promoted = types + INT},
    {.name = "UnsignedChar", .bits = 8, .promoted = types + INT},
    {.name = "short", .bits = 16, .is_signed = true, .promoted = types + INT},
    {.name = "UnsignedShort", .bits = 16, .promoted = types + INT},
    {.name = "wchar_t", .bits = 32, .is_signed = true, .promoted = types + INT},
    {.name = "char16_t", .bits = 16, .promoted = types + INT},
    {.name = "char32_t", .bits = 32, .promoted = types + UNSIGNED},
};

typedef struct Operand {
    const char *text;
    const Type *type;
    Number value;
    int width; // of a bit-field, or 0
} Operand;

static Operand enumerators[ENUM_COUNT * MOST_ENUMERATORS], fields[FIELD_COUNT];
static int type_count = BASIC_COUNT, enumerator_count;
static uint64_t unused_fields; // each appears once in an expression, so the order of evaluation can't matter
static uint64_t state;

static int below(int limit) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int)((state >> 33) % (uint64_t)limit);
}

__attribute__((format(printf, 1, 2))) static const char *text(const char *format, ...) {
    char *result;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&result, format, arguments) < 0) exit(1);
    va_end(arguments);
    return result;
}

static Number wrapped(Number value, int bits, bool is_signed) {
    Number modulus = (Number)1 << bits;
    value &= modulus - 1;
    return is_signed && value >= modulus / 2 ? value - modulus : value;
}

static Number converted(Number value, const Type *type) {
    return type->bits == 1 ? value != 0 : wrapped(value, type->bits, type->is_signed);
}

static bool holds(const Type *type, Number value) {
    return wrapped(value, type->value_bits ? type->value_bits : type->bits, type->is_signed) == value;
}

static const Type *promoted(Operand operand) {
    const Type *type = operand.type;
    if (operand.width && operand.width <= 32 && !type->is_enum)
        return types + (operand.width < 32 || type->is_signed || type->bits < 32 ? INT : UNSIGNED);
    return type->promoted ? type->promoted : type;
}

static const Type *common_type(Operand left, Operand right) {
    const Type *first = promoted(left), *second = promoted(right);
    const Type *higher = first > second ? first : second, *lower = first > second ? second : first;
    return higher + (higher->is_signed && !lower->is_signed && higher->bits == lower->bits);
}

// Small, or near a power of two, or anything.
static Number any_number(void) {
    static const int edges[] = {0, 1, 2, 3, 7, 8, 15, 16, 31, 32, 63};
    Number number = ((Number)1 << edges[below(sizeof edges / sizeof *edges)]) + below(3) - 1;
    if (!below(4)) number = state >> below(64);
    return below(4) ? number : -number;
}

static Operand literal(void) {
    static const char *const suffixes[] = {"", "U", "L", "UL", "LL", "ULL"};
    int index = below(2) ? INT : below(BOOL);
    Number value = wrapped(any_number(), types[index].bits - types[index].is_signed, false);
    return (Operand){text("%llu%s", (unsigned long long)value, suffixes[index]), types + index, value, 0};
}

static Operand cast(Operand operand, const Type *type) {
    static const char *const spellings[] = {"%s(%s)", "((%s)%s)", "static_cast<%s>(%s)", "%s{%s}"};
    bool may_brace = operand.type == type && !type->is_enum;
    return (Operand){text(spellings[below(3 + may_brace)], type->name, operand.text), type,
                     converted(operand.value, type), 0};
}

static const Operand *take_field(void) {
    int index = below(FIELD_COUNT);
    if (!(unused_fields >> index & 1)) return NULL;
    unused_fields &= ~(1ULL << index);
    return &fields[index];
}

static Operand leaf(void) {
    const Operand *field = below(3) ? take_field() : NULL;
    if (field) return *field;
    return enumerator_count && below(3) ? enumerators[below(enumerator_count)] : literal();
}

static Operand expression(int depth);

static Operand unscoped(int depth) {
    Operand operand = expression(depth);
    return operand.type->is_scoped ? cast(operand, types + below(BASIC_COUNT)) : operand;
}

typedef enum Operator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    MODULO,
    AND,
    OR,
    XOR,
    LEFT,
    RIGHT,
    LESS,
    EQUAL,
    BOTH
} Operator;
static const char *const operators[] = {"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "<", "==", "&&"};

static Number computed(Operator op, Number left, Number right) {
    switch (op) {
    case ADD: return left + right;
    case SUBTRACT: return left - right;
    case MULTIPLY: return (Number)((unsigned __int128)left * (unsigned __int128)right);
    case DIVIDE: return left / right;
    case MODULO: return left % right;
    case AND: return left & right;
    case OR: return left | right;
    case XOR: return left ^ right;
    case LEFT: return left << right;
    case RIGHT: return left >> right;
    case LESS: return left < right;
    case EQUAL: return left == right;
    default: return left && right;
    }
}

// Its type is null if it is undefined.
static Operand operation(Operator op, Operand left, Operand right) {
    bool is_shift = op == LEFT || op == RIGHT;
    const Type *type = is_shift ? promoted(left) : common_type(left, right);
    Number first = converted(left.value, type),
           second = is_shift ? right.value : converted(right.value, type);
    if (is_shift && (second < 0 || second >= type->bits || (op == LEFT && first < 0))) return (Operand){0};
    if ((op == DIVIDE || op == MODULO) && (!second || !holds(type, first / second))) return (Operand){0};
    Number value = computed(op, first, second);
    if (type->is_signed && !holds(type, value)) return (Operand){0};
    return (Operand){text("(%s %s %s)", left.text, operators[op], right.text),
                     op >= LESS ? types + BOOL : type, converted(value, type), 0};
}

static Operand binary(int depth) {
    Operand left = unscoped(depth), right = unscoped(depth), result = {0};
    Number count = below(64);
    if (!below(6))
        result = operation(LEFT + below(2), left, (Operand){text("%d", (int)count), types, count, 0});
    while (!result.type) result = operation(below(BOTH + 1), left, right);
    return result;
}

static Operand unary(int depth) {
    Operand operand = unscoped(depth);
    const Type *type = promoted(operand);
    int choice = below(4);
    // g++ negates a wide bit-field within its own width.
    int bits = operand.width > 32 && operand.width < type->bits ? operand.width : type->bits;
    if (choice == 1 && type->is_signed && wrapped(-operand.value, bits, true) != -operand.value) choice = 0;
    Number values[] = {operand.value, -operand.value, ~operand.value, !operand.value};
    return (Operand){text("(%c%s)", "+-~!"[choice], operand.text), choice == 3 ? types + BOOL : type,
                     converted(values[choice], type), 0};
}

static Operand any_cast(int depth) {
    Operand operand = expression(depth);
    const Type *type = below(3) ? types + below(type_count) : operand.type;
    return cast(operand, type->is_enum && !holds(type, operand.value) ? types + below(BASIC_COUNT) : type);
}

// g++ takes an arm that is a bit-field as its declared type.
static Operand conditional(int depth) {
    Operand condition = unscoped(depth), left = unscoped(depth), right = unscoped(depth);
    // In a constant expression it may cut a choice between two bit-fields to the width of the first.
    if (left.type == right.type && left.width && left.width < right.width) left = cast(left, left.type);
    left.width = right.width = 0;
    const Type *type = left.type == right.type ? left.type : common_type(left, right);
    return (Operand){text("(%s ? %s : %s)", condition.text, left.text, right.text), type,
                     converted(condition.value ? left.value : right.value, type), 0};
}

static Operand stored(Operand field, const char *spelling, Number value) {
    field.text = spelling;
    field.value = converted(value, field.type);
    if (field.width && field.width < field.type->bits)
        field.value = wrapped(field.value, field.width, field.type->is_signed);
    return field;
}

static Operand modification(int depth) {
    const Operand *field = take_field();
    if (!field || field->type->is_enum) return field ? *field : leaf();
    Operator op = below(LESS);
    bool steps = op <= SUBTRACT && field->type->bits > 1 && field->width != 1 && below(2);
    Operand right = steps ? (Operand){"1", types, 1, 0} : unscoped(depth),
            result = operation(op, *field, right);
    const char *sign = operators[op];
    // g++ takes a step past the end of a signed bit-field for an overflow.
    if (steps && field->type->is_signed && stored(*field, "", result.value).value != result.value)
        result.type = NULL;
    if (!result.type || !below(4))
        return stored(*field, text("(%s = %s)", field->text, right.text), right.value);
    // g++ 12 fails to promote a bit-field on the right of a compound assignment by its width, so `+` does.
    if (right.width) right.text = text("+%s", right.text);
    if (!steps) return stored(*field, text("(%s %s= %s)", field->text, sign, right.text), result.value);
    if (below(2)) return stored(*field, text("(%s%s%s)", sign, sign, field->text), result.value);
    return (Operand){text("(%s%s%s)", field->text, sign, sign), field->type, field->value, field->width};
}

static Operand comma(int depth) {
    Operand left = expression(depth), right = expression(depth);
    right.text = text("(%s, %s)", left.text, right.text);
    return right;
}

static Operand expression(int depth) {
    static Operand (*const forms[])(int) = {binary,   binary,      binary,       unary, any_cast,
                                            any_cast, conditional, modification, comma};
    return depth && below(5) ? forms[below(sizeof forms / sizeof *forms)](depth - 1) : leaf();
}

// ---- Declarations ----

// [dcl.enum]/8, [conv.prom]/3
static void settle_enum(Type *type, const Operand *first, const Operand *end) {
    for (const Operand *own = first; own < end; own++) type->is_signed |= own->value < 0;
    type->value_bits = 1;
    for (const Operand *own = first; own < end; own++)
        while (!holds(type, own->value)) type->value_bits++;
    type->bits = type->value_bits > 32 ? 64 : 32;
    type->promoted =
        types + (type->bits == 64 ? LONG : INT) + (!type->is_signed && type->value_bits == type->bits);
}

// Until its enum ends, an enumerator has the fixed type, or else that of its initialiser.
static void print_enumerator(const Type *fixed, bool is_first) {
    Operand value = unscoped(below(3));
    if (fixed) value = cast(value, fixed);
    if (!fixed && !holds(types + LONG, value.value)) value = cast(value, types + UNSIGNED);
    const Operand *previous = is_first ? NULL : &enumerators[enumerator_count - 1];
    printf("    e%d", enumerator_count);
    if (previous && holds(previous->type, previous->value + 1) && holds(types + LONG, previous->value + 1) &&
        !below(4))
        value = (Operand){.type = previous->type, .value = previous->value + 1};
    else
        printf(" = %s", value.text);
    printf(",\n");
    enumerators[enumerator_count] = (Operand){text("e%d", enumerator_count), value.type, value.value, 0};
    enumerator_count++;
}

static void print_enum(void) {
    const Type *fixed = below(2) ? types + below(BASIC_COUNT) : NULL;
    Type type = {.name = text("E%d", type_count), .is_enum = true, .is_scoped = fixed && !below(3)};
    printf("enum %s%s%s%s {\n", type.is_scoped ? "class " : "", type.name, fixed ? " : " : "",
           fixed ? fixed->name : "");
    Operand *first = enumerators + enumerator_count;
    for (int i = 0, count = 1 + below(MOST_ENUMERATORS); i < count; i++) print_enumerator(fixed, !i);
    printf("};\nNAME(%s)\n", type.name);
    Operand *end = enumerators + enumerator_count;
    if (fixed) {
        type.bits = fixed->bits;
        type.is_signed = fixed->is_signed;
        type.promoted = promoted((Operand){.type = fixed});
    } else {
        settle_enum(&type, first, end);
    }
    for (Operand *own = first; own < end; own++) {
        own->type = types + type_count;
        own->text = text("%s::%s", type.name, own->text);
    }
    types[type_count++] = type;
}

// A bit-field of an enum holds all of its values. One of an integer may be wider than its type.
static int any_width(const Type *type) {
    static const int widths[] = {1, 7, 8, 16, 31, 32, 33, 63, 64};
    int width = below(2) ? widths[below(sizeof widths / sizeof *widths)] : 1 + below(type->bits);
    if (width > type->bits && (type->is_enum || below(4))) width = type->bits;
    if (type->is_enum)
        width = type->value_bits ? type->value_bits + below(type->bits - type->value_bits + 1) : type->bits;
    return below(5) ? width : 0;
}

static void print_state(void) {
    printf("struct %sState {\n", below(4) ? "" : "__attribute__((packed)) ");
    for (int i = 0; i < FIELD_COUNT; i++) {
        const Type *type = types + below(below(2) ? BOOL : type_count);
        Number value =
            type->value_bits ? wrapped(any_number(), type->value_bits, type->is_signed) : any_number();
        fields[i] = stored((Operand){.type = type, .width = any_width(type)}, text("s.f%d", i), value);
        printf("    %s f%d%s;\n", type->name, i, fields[i].width ? text(" : %d", fields[i].width) : "");
    }
    printf("};\nconstexpr State initial = {");
    for (int i = 0; i < FIELD_COUNT; i++)
        printf("%s(%lluULL), ", fields[i].type->name, (unsigned long long)fields[i].value);
    printf("};\nconstexpr UnsignedLong digest(const State &s) {\n    UnsignedLong sum = 0;\n");
    for (int i = 0; i < FIELD_COUNT; i++) printf("    sum = sum * 31 + UnsignedLong(s.f%d);\n", i);
    printf("    return sum;\n}\n");
}

static const char prelude[] =
    "extern \"C\" int printf(const char *, ...);\n"
    "typedef unsigned long UnsignedLong;\ntypedef long long LongLong;\ntypedef unsigned long long "
    "UnsignedLongLong;\n"
    "typedef signed char SignedChar;\ntypedef unsigned char UnsignedChar;\ntypedef unsigned short "
    "UnsignedShort;\n"
    "#define NAME(T) constexpr const char *name(T) { return #T; }\n"
    "struct Result { const char *type; UnsignedLong value, state; };\n"
    "void show(int number, Result constant, Result computed) {\n"
    "    printf(\"case %d: %s %lx %lx, %lx %lx\\n\", number, constant.type, constant.value, constant.state,\n"
    "           computed.value, computed.state);\n"
    "}\n"
    "#define CASE(number, expression) \\\n"
    "    constexpr Result case##number(State s) { \\\n"
    "        auto value = expression; \\\n"
    "        return {name(value), UnsignedLong(value), digest(s)}; \\\n"
    "    } \\\n"
    "    constexpr Result constant##number = case##number(initial);\n";

int main(int count, char **arguments) {
    if (count != 3) return 2;
    state = strtoull(arguments[1], NULL, 10);
    long cases = strtol(arguments[2], NULL, 10);
    fputs(prelude, stdout);
    for (int i = 0; i < BASIC_COUNT; i++) printf("NAME(%s)\n", types[i].name);
    for (int i = 0; i < ENUM_COUNT; i++) print_enum();
    print_state();
    for (long i = 0; i < cases; i++) {
        unused_fields = UINT64_MAX;
        printf("CASE(%ld, %s)\n", i, (below(2) ? binary : expression)(1 + below(3)).text);
    }
    printf("State variable = initial;\nint main() {\n    printf(\"%%zu %%zu\\n\", sizeof(State), "
           "alignof(State));\n");
    for (long i = 0; i < cases; i++) printf("    show(%ld, constant%ld, case%ld(variable));\n", i, i, i);
    printf("}\n");
}
