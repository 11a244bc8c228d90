// Prints a C++ program with a random class hierarchy: hierarchies SEED.
// Built with -DPART=0 and -DPART=1 it gives two objects, each of which defines half of the classes.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { CLASS_COUNT = 40, MOST_BASES = 3, MOST_SUBOBJECTS = 24 };
// The virtual functions: f0 and so on, then `self`, whose result is covariant.
enum { FUNCTION_COUNT = 5, SELF = FUNCTION_COUNT - 1 };

typedef struct Class {
    int base_count;
    int bases[MOST_BASES];
    bool is_virtual[MOST_BASES];
    int copies[CLASS_COUNT]; // of each class within this one, outside its virtual bases
    bool has_virtual_base[CLASS_COUNT];
    bool has[FUNCTION_COUNT];
    bool declares[FUNCTION_COUNT];
    bool has_field;
} Class;

static Class classes[CLASS_COUNT];
static uint64_t state;

static int below(int limit) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int)((state >> 33) % (uint64_t)limit);
}

static int subobjects(const Class *class, int base) {
    int count = class->copies[base];
    for (int i = 0; i < CLASS_COUNT; i++) count += class->has_virtual_base[i] ? classes[i].copies[base] : 0;
    return count;
}

static void add_base(Class *class, int base, bool is_virtual) {
    class->bases[class->base_count] = base;
    class->is_virtual[class->base_count++] = is_virtual;
    class->has_virtual_base[base] |= is_virtual;
    for (int i = 0; i < CLASS_COUNT; i++) {
        class->has_virtual_base[i] |= classes[base].has_virtual_base[i];
        class->copies[i] += is_virtual ? 0 : classes[base].copies[i];
    }
    for (int i = 0; i < FUNCTION_COUNT; i++) {
        class->declares[i] |=
            class->has[i] && classes[base].has[i]; // or the final overrider may be ambiguous
        class->has[i] |= classes[base].has[i];
    }
}

// Direct bases and the results of `self` must be unambiguous.
static bool is_acceptable(const Class *class) {
    int total = 0;
    for (int i = 0; i < CLASS_COUNT; i++) {
        total += subobjects(class, i);
        if (classes[i].has[SELF] && subobjects(class, i) > 1) return false;
    }
    for (int i = 0; i < class->base_count; i++) {
        if (subobjects(class, class->bases[i]) > 1) return false;
        for (int j = 0; j < i; j++)
            if (class->bases[i] == class->bases[j]) return false;
    }
    return total <= MOST_SUBOBJECTS;
}

static void invent(int index) {
    Class *class = &classes[index];
    do {
        *class = (Class){.has_field = below(2)};
        class->copies[index] = 1;
        for (int count = index > 5 ? below(MOST_BASES + 1) : 0; count; count--) {
            int base = below(index);
            add_base(class, base, below(2));
        }
    } while (!is_acceptable(class));
    for (int i = 0; i < FUNCTION_COUNT; i++) {
        class->declares[i] |= !below(class->has[i] ? 3 : 7);
        class->has[i] |= class->declares[i];
    }
}

static void print_declaration(int index) {
    static const char *const types[] = {"char", "short", "int", "long", "long double"};
    const Class *class = &classes[index];
    printf("struct C%d", index);
    for (int i = 0; i < class->base_count; i++)
        printf("%s %sC%d", i ? "," : " :", class->is_virtual[i] ? "virtual " : "", class->bases[i]);
    printf(" {\n    C%d();\n    %s~C%d();\n    void show(void *whole);\n", index, below(6) ? "" : "virtual ",
           index);
    if (class->has_field) printf("    %s field%d = %d;\n", types[below(5)], index, index);
    for (int i = 0; i < SELF; i++)
        if (class->declares[i]) printf("    virtual long f%d(void *whole);\n", i);
    if (class->declares[SELF]) printf("    virtual C%d *self();\n", index);
    printf("};\n");
}

// `show` prints where each subobject lies, and what its virtual functions then do.
static void print_definitions(int index) {
    const Class *class = &classes[index];
    printf("#if PART == %d\n", index % 2);
    printf("C%d::C%d() { show(this), puts(\" made\"); }\n", index, index);
    printf("C%d::~C%d() { show(this), puts(\" ended\"); }\n", index, index);
    for (int i = 0; i < SELF; i++)
        if (class->declares[i])
            printf("long C%d::f%d(void *whole) { return %d000 + AT(this); }\n", index, i, index);
    if (class->declares[SELF]) printf("C%d *C%d::self() { return this; }\n", index, index);
    printf("void C%d::show(void *whole) {\n    printf(\" %%s@%%ld\", typeid(*this).name(), AT(this));\n",
           index);
    if (class->has_field) printf("    printf(\" %%d@%%ld\", (int)field%d, AT(&field%d));\n", index, index);
    for (int i = 0; i < SELF; i++)
        if (class->has[i]) printf("    printf(\" %%ld\", f%d(whole));\n", i);
    if (class->has[SELF]) printf("    printf(\" %%ld %%ld\", AT(self()), AT(dynamic_cast<void *>(this)));\n");
    for (int i = 0; i < class->base_count; i++) printf("    C%d::show(whole);\n", class->bases[i]);
    printf("}\n#endif\n");
}

int main(int count, char **arguments) {
    if (count != 2) return 2;
    state = strtoull(arguments[1], NULL, 10);
    printf(
        "#include <stdio.h>\n#include <typeinfo>\n#define AT(pointer) ((char *)(pointer) - (char *)whole)\n");
    for (int i = 0; i < CLASS_COUNT; i++) {
        invent(i);
        print_declaration(i);
        print_definitions(i);
    }
    printf("#if PART == 0\nint main() {\n");
    for (int i = 0; i < CLASS_COUNT; i++)
        printf("    printf(\"%%zu %%zu\\n\", sizeof(C%d), alignof(C%d)), delete new C%d;\n", i, i, i);
    printf("}\n#endif\n");
}
