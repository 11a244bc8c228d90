// Prints a C++ program of random classes, and of functions that make and end their objects: lifetimes SEED
// CASES. The program runs each function once for each of its throw points, and prints what was built and
// destroyed.
//
// What the standard leaves open is left out: a call has one argument with effects unless it is braced, and a
// returned local is one that every compiler builds in the result's place, or that none can.
//
// So is what g++ 12 gets wrong, which programs/classes/unwinding.cpp tests instead:
// - It forgets an object if a temporary of its initialiser throws from its destructor. So destructors throw
//   only between an Arm and its Disarm.
// - It forgets what an aggregate's reference or a named initializer_list extends, if a later element throws.
// - It destroys twice the elements of an array that is a braced row, or part of a larger expression.
// - It drops the arguments of a base's constructor that is inherited from a virtual base.
// - It ends the variable of a loop's condition before the loop's step.
// Its rarer leaks follow no rule that can be avoided, so a case's status says whether it destroyed all that
// it built.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// The first classes have no parts, and are the only temporaries in other classes, to keep the traces short.
enum { CLASS_COUNT = 20, LEAF_COUNT = 4, MOST_PARTS = 3, MOST_OBJECTS = 7 };

typedef enum Form {
    CONSTRUCTED, // has constructors that leave a trace
    AGGREGATE,   // has none, but its last member leaves the trace
    INHERITING,  // takes those of its first base
} Form;

typedef enum PartKind { BASE, MEMBER, ARRAY, VARIANT } PartKind;

typedef struct Part {
    PartKind kind;
    int class;
} Part;

typedef struct Class {
    Form form;
    Part parts[MOST_PARTS]; // the bases come first
    int part_count;
    int objects;        // itself and all within it
    unsigned ancestors; // a set that holds the class too
} Class;

static Class classes[CLASS_COUNT];
static unsigned virtual_bases; // the classes that are virtual wherever they are bases
static int usable;             // how many classes an expression may choose from
static int names = MOST_PARTS;
static uint64_t state;

static int below(int limit) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int)((state >> 33) % (uint64_t)limit);
}

static int any_class(void) { return below(below(2) ? usable : LEAF_COUNT); }

typedef struct Context {
    int depth;
    int class;
    int name;
} Context;

static void expand(const char *pattern, Context context);

static void expand_one_of(const char *const *patterns, size_t count, size_t simple_count, Context context) {
    context.name = ++names;
    expand(patterns[below((int)(context.depth-- > 0 ? count : simple_count))], context);
}

#define ONE_OF(patterns, simple_count, context) \
    expand_one_of(patterns, sizeof(patterns) / sizeof *(patterns), simple_count, context)

static void print_value(Context context);

// The last ones may be left out, and are then initialised by default.
static void print_elements(Context context) {
    // g++ crashes on the less plain prvalues for a base.
    static const char *const elements[][2] = {
        [BASE] = {"{}, ", "passed($C()), "}, [MEMBER] = {"$V, ", "$V, "}, [ARRAY] = {"{$V}, ", "{$V, $V}, "}};
    const Class *class = &classes[context.class];
    int count = below(2) ? class->part_count : below(class->part_count + 1);
    for (int i = 0; i < count; i++) {
        context.class = class->parts[i].class;
        expand(elements[class->parts[i].kind][below(2)], context);
    }
}

static void print_value(Context context) {
    static const char *const constructed[] = {"$C($I)", "$C{$I}", "$C($I, 0L)", "$C{$I, $I}",
                                              "$C(C0($I), 'c', 1)"};
    static const char *const general[] = {
        "$C()",
        "$C{}",
        "($B ? $V : $V)",
        "($B ? $V : throw $I)",
        "($I, $V)",
        "$C($V)",
        "$C(lvalue($V))",
        "$C(xvalue($V))",
        "$C($B ? lvalue($V) : $V)",
        "passed($V)",
        "[] { $S return $V; }()",
        "[] { $C $N = $V; $S return $N; }()",
        "[] { $C $N = $V, other = $V; if ($B) return other; return $N; }()",
    };
    if (below(2) || context.depth < 0) {
        ONE_OF(general, 2, context);
    } else if (classes[context.class].form == AGGREGATE) {
        context.depth--;
        expand("$C{$E}", context);
    } else {
        ONE_OF(constructed, 5, context);
    }
}

static void print_integer(Context context) {
    static const char *const patterns[] = {
        "point()",
        "1",
        "by_reference($V)",
        "by_value($V)",
        "by_value<$C>({})",
        "by_default<$C>()",
        "by_list({$V, $V})",
        "($V, $I)",
        "($B ? $I : $I)",
        "int($B && $B)",
        "int($B || $B)",
        "(delete new $C($V), 1)",
        "(delete new $C, 1)",
        "(delete new (std::nothrow) $C($V), 1)",
        "[first = $V, second = $W] { return point(); }()",
        "[] { $S return $I; }()",
    };
    context.class = any_class();
    ONE_OF(patterns, 2, context);
}

static void print_statement(Context context) {
    static const char *const patterns[] = {
        "$C $N;",
        "$I;",
        "$C $N = $V;",
        "$C $N[2];",
        "$C $N[3] = {$V, $V};",
        "$C $N[2][2];",
        "Disarm disarm$N; $C $N = $V; Arm arm$N;",
        "Disarm disarm$N; $C $N[2]; Arm arm$N;",
        "{ Disarm disarm; ($V, armed = true); }",
        "{ $C *$N = new $C; Disarm disarm; armed = true, delete $N; }",
        "{ $C *$N = new $C[2]; Disarm disarm; armed = true, delete[] $N; }",
        "const $C &$N = $V;",
        "$C &&$N = $B ? $V : $V;",
        "auto &&$N = Pair<$C>{$V, $V}.second;",
        "Holder<$C> $N{$I, $V};",
        "std::initializer_list<$C> $N = {$V};",
        "auto [$N, other$N] = Pair<$C>{$V, $V};",
        "$C $N[2]; auto [first$N, second$N] = $N;",
        "$C $N[2], other$N; auto closure$N = [$N, other$N] {}; auto copy$N = closure$N;",
        "const $C (&$N)[3] = {$V, $V};",
        "delete[] new $C[1 + $B];",
        "delete[] new $C[2 + $B]{$V, $V};",
        "delete[] new $C[1 + $B][2];",
        "delete[] new $C[1 + $B]();",
        "static $C $N = $V;",
        "static const $C &$N = $V;",
        "static $C $N[2] = {$V};",
        "{ $S $S }",
        "if ($B) { $S } else { $S }",
        "if ($C $N = $V; $B) { $S }",
        "for (int $N = 0; Test<$C> test{$V, $N < 2}; $N++) { $S if ($B) continue; $S if ($B) break; }",
        "for ($C $N : {$V}) { $S }",
        "switch ($C $N = $V; int($B)) { case 0: { $S if ($B) break; } default: { $S } }",
        "{ $S { $S if ($B) goto $N; $S } } $N:;",
        "{ int turns = 0; $N: $S if (!turns++) goto $N; }",
        "try { $S $S } catch (int) { $S }",
        "try { $S } catch (...) { $S throw; }",
        "try { $S throw $V; } catch (const $C &) { $S }",
        "try { $S if ($B) throw $I; $S } catch (int) { $S }",
        "[] { $S if ($B) return; $S }();",
    };
    context.class = any_class();
    ONE_OF(patterns, 3, context);
}

// $C is the class and $V a prvalue of it, $W one of any class, $E an aggregate's elements, $I an int, $B a
// bool, $S a statement and $N a name of the pattern's own.
static void expand(const char *pattern, Context context) {
    for (; *pattern; pattern++) {
        if (*pattern != '$') {
            putchar(*pattern);
            continue;
        }
        switch (*++pattern) {
        case 'C': printf("C%d", context.class); break;
        case 'N': printf("n%d", context.name); break;
        case 'V': print_value(context); break;
        case 'W': print_value((Context){context.depth, any_class(), 0}); break;
        case 'E': print_elements(context); break;
        case 'I': print_integer(context); break;
        case 'B': expand(below(2) ? "yes($I)" : "no($I)", context); break;
        default: print_statement(context); break;
        }
    }
}

// ---- Classes ----

static bool can_be_base(const Class *class, int base) {
    bool is_repeated = class->ancestors & classes[base].ancestors & ~virtual_bases;
    for (int i = 0; i < class->part_count; i++) is_repeated |= class->parts[i].class == base;
    return !is_repeated && !(class->form == AGGREGATE && classes[base].ancestors & virtual_bases);
}

static void add_part(Class *class, Part part) {
    int objects = classes[part.class].objects * (part.kind == ARRAY ? 2 : 1);
    if (class->objects + objects > MOST_OBJECTS || (part.kind == BASE && !can_be_base(class, part.class)))
        return;
    if (part.kind == BASE) class->ancestors |= classes[part.class].ancestors;
    class->objects += objects;
    class->parts[class->part_count++] = part;
}

static void invent(int index) {
    Class *class = &classes[index];
    *class =
        (Class){.form = index && !below(3) ? AGGREGATE : CONSTRUCTED, .objects = 1, .ancestors = 1U << index};
    int count = index < LEAF_COUNT ? 0 : 1 + below(MOST_PARTS), base_count = below(count + 1);
    for (int i = 0; i < count; i++) {
        PartKind kind = i < base_count ? BASE : MEMBER + below(class->form == AGGREGATE ? 2 : 3);
        add_part(class, (Part){kind, below(index)});
    }
    const Part *first = class->parts;
    bool can_inherit = class->part_count && first->kind == BASE && classes[first->class].form != AGGREGATE;
    for (int i = 0; i < class->part_count; i++) can_inherit &= class->parts[i].kind != VARIANT;
    if (class->form == CONSTRUCTED && can_inherit && !below(3)) class->form = INHERITING;
    if (class->ancestors == 1U << index && !below(3)) virtual_bases |= 1U << index;
}

static void print_parts(const Class *class) {
    static const char *const members[][2] = {
        [MEMBER] = {"    $C $N;\n", "    $C $N = $V;\n"},
        [ARRAY] = {"    $C $N[2];\n", "    $C $N[2] = {$V, $V};\n"},
        [VARIANT] = {"    union { $C $N{}; };\n", "    union { $C $N = $V; };\n"},
    };
    for (int i = 0; i < class->part_count && class->parts[i].kind == BASE; i++)
        printf("%s %sC%d", i ? "," : " :", virtual_bases >> class->parts[i].class & 1 ? "virtual " : "",
               class->parts[i].class);
    printf(" {\n    ALLOCATORS\n");
    for (int i = 0; i < class->part_count; i++) {
        Part part = class->parts[i];
        if (part.kind != BASE) expand(members[part.kind][!below(3)], (Context){1, part.class, i});
    }
}

static void print_initializers(const Class *class) {
    static const char *const initializers[] = {
        [BASE] = "$C($V)", [MEMBER] = "$N($V)", [ARRAY] = "$N{$V}", [VARIANT] = "$N($V)"};
    static const char *const bases[] = {
        [CONSTRUCTED] = "$C($I)", [AGGREGATE] = "$C{$E}", [INHERITING] = "$C(1)"};
    const char *separator = " : ";
    for (int i = 0; i < class->part_count; i++) {
        Part part = class->parts[i];
        if (!below(3)) continue;
        printf("%s", separator);
        separator = ", ";
        // g++ may build a call's result in place although it has virtual bases.
        bool is_plain = !(classes[part.class].ancestors & virtual_bases);
        if (part.kind == BASE)
            expand(is_plain && !below(3) ? "$C(passed($C()))" : bases[classes[part.class].form],
                   (Context){1, part.class, i});
        else
            expand(initializers[part.kind], (Context){1, part.class, i});
    }
}

static void print_constructor(int index, const char *parameters, const char *delegation) {
    Context context = {index >= LEAF_COUNT, index, 0};
    bool has_handler = !below(5);
    expand("    $C(", context);
    expand(parameters, context);
    printf(has_handler ? ") try" : ")");
    if (delegation)
        expand(delegation, context);
    else
        print_initializers(&classes[index]);
    printf(delegation ? " { point(), note('e', %d); }" : " { point(), note('+', %d); }", index);
    puts(has_handler ? " catch (...) { note('h', 0); }" : "");
}

static void print_destructor(int index) {
    const Class *class = &classes[index];
    if (class->form != CONSTRUCTED && !below(4)) return;
    if (class->form != CONSTRUCTED) printf("    Mark<%d> mark;\n", index);
    bool throws = below(2), has_handler = throws && below(2);
    printf("    ~C%d()%s%s { note('~', %d);", index, throws ? " noexcept(false)" : "",
           has_handler ? " try" : "", index);
    for (int i = 0; i < class->part_count; i++)
        if (class->parts[i].kind == VARIANT) printf(" end(n%d);", i);
    printf("%s }%s\n", throws ? " armed && point();" : "",
           has_handler ? " catch (...) { note('h', 1); }" : "");
}

static void print_class(int index) {
    const Class *class = &classes[index];
    printf("struct C%d", index);
    print_parts(class);
    if (class->form == INHERITING)
        printf("    C%d() = default;\n    using C%d::C%d;\n", index, class->parts[0].class,
               class->parts[0].class);
    if (class->form == CONSTRUCTED) {
        if (!below(4)) printf(below(2) ? "    Trivial trivial;\n" : "    Trivial trivial[2];\n");
        print_constructor(index, index >= LEAF_COUNT && !below(3) ? "const C0 & = C0(1), char = 0" : "",
                          NULL);
        print_constructor(index, "int", NULL);
        print_constructor(index, "int, int", NULL);
        print_constructor(index, "C0, char, int", NULL);
        print_constructor(index, "int, long", " : $C($I)");
        print_constructor(index, "const $C &", NULL);
        if (below(2)) print_constructor(index, "$C &&", NULL);
    }
    print_destructor(index);
    printf("};\n");
}

static const char prelude[] =
    "#include <cstdio>\n#include <cstdlib>\n#include <exception>\n#include <initializer_list>\n#include "
    "<new>\n"
    "#include <sys/wait.h>\n#include <unistd.h>\n"
    "int fuse;\nbool armed;\n"
    "struct Arm { ~Arm() { armed = true; } };\n"
    "struct Disarm { ~Disarm() { armed = false; } };\n"
    "int alive[64], blocks;\n"
    "void note(char event, int number) {\n"
    "    printf(\" %c%d\", event, number);\n"
    "    alive[number] += (event == '+') - (event == '~'), blocks += (event == 'n') - (event == 'd');\n"
    "}\n"
    "void finish() {\n"
    "    bool is_balanced = !blocks;\n"
    "    for (int count : alive) is_balanced &= !count;\n"
    "    fflush(stdout), _exit(!is_balanced);\n"
    "}\n"
    "struct Trivial { ~Trivial() { note('t', 0); } };\n"
    "template <int N> struct Mark { Mark() noexcept { note('+', N); } Mark(const Mark &) noexcept : Mark() "
    "{} };\n"
    "int point() { if (!std::uncaught_exceptions() && !--fuse) note('!', 0), throw 0; return 1; }\n"
    "bool yes(int) { return true; }\n"
    "bool no(int) { return false; }\n"
    "#define ALLOCATOR(brackets) \\\n"
    "    void *operator new brackets(size_t size) { return point(), note('n', 0), malloc(size); } \\\n"
    "    void operator delete brackets(void *storage) { note('d', 0), free(storage); }\n"
    "#define ALLOCATORS ALLOCATOR() ALLOCATOR([]) \\\n"
    "    void *operator new(size_t size, std::nothrow_t) noexcept { return note('n', 1), malloc(size); } \\\n"
    "    void operator delete(void *storage, std::nothrow_t) { note('d', 1), free(storage); }\n"
    "template <class T> struct Pair { T first, second; };\n"
    "template <class T> struct Holder { int number; T &&object; };\n"
    "template <class T> struct Test { T object; bool truth; explicit operator bool() { return truth; } };\n"
    "template <class T> const T &lvalue(const T &object) { return object; }\n"
    "template <class T> T &&xvalue(T &&object) { return static_cast<T &&>(object); }\n"
    "template <class T> void end(T &object) { bool was = armed; armed = false, object.~T(), armed = was; }\n"
    "template <class T> T passed(T object) { return object; }\n"
    "template <class T> int by_reference(const T &) { return point(); }\n"
    "template <class T> int by_value(T) { return point(); }\n"
    "template <class T> int by_default(const T & = T()) { return point(); }\n"
    "template <class T> int by_list(std::initializer_list<T>) { return point(); }\n"
    "void run(int number, void (*function)()) {\n"
    "    int status;\n"
    "    if (fork()) return wait(&status), printf(\"\\ncase %d, status %d\", number, status), "
    "(void)fflush(stdout);\n"
    "    atexit(finish);\n"
    "    for (int length = 1; fuse <= 0; length += 1 + length / 32) {\n"
    "        printf(\"\\ncase %d, point %d:\", number, fuse = length);\n"
    "        try { function(); } catch (...) { note('c', 0); }\n"
    "    }\n"
    "    fuse = 0, exit(0);\n"
    "}\n";

int main(int count, char **arguments) {
    if (count != 3) return 2;
    state = strtoull(arguments[1], NULL, 10);
    long cases = strtol(arguments[2], NULL, 10);
    fputs(prelude, stdout);
    usable = LEAF_COUNT;
    for (int i = 0; i < CLASS_COUNT; i++) {

        invent(i);
        print_class(i);
    }
    usable = CLASS_COUNT;
    for (long i = 0; i < cases; i++) {
        printf("void case%ld() {", i);
        expand(below(2) ? " $S }\n" : " $S $S }\n", (Context){1 + below(3), 0, 0});
    }
    printf("int main() {\n");
    for (long i = 0; i < cases; i++) printf("    run(%ld, case%ld);\n", i, i);
    printf("}\n");
}
