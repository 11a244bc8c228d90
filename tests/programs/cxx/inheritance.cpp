// Bases of every kind: the order of construction, the dynamic type meanwhile, thunks and conversions.
// flags:
// flags: -O2 -g
#include <stdarg.h>
#include <stdio.h>
#include <typeinfo>

struct Root {
    int root = 1;
    Root() { printf("Root sees %s\n", name()); }
    explicit Root(int value) : root(value) { printf("Root(%d)\n", value); }
    virtual ~Root() { printf("~Root sees %s\n", name()); }
    virtual const char *name() const { return "Root"; }
    virtual Root *self() { return this; }
    virtual int sum(int, ...) { return 0; }
};

struct Left : virtual Root {
    long left = 2;
    Left() : Root(20) { printf("Left sees %s, root %d\n", static_cast<Root *>(this)->name(), root); }
    ~Left() override { printf("~Left sees %s, root %d\n", static_cast<Root *>(this)->name(), root); }
    const char *name() const override { return "Left"; }
};

struct Large {
    long parts[5];
};

struct Right : virtual Root {
    long right = 3;
    Right() : Root(30) {
        printf("Right sees %s, root %d\n", typeid(*static_cast<Root *>(this)).name(), root);
    }
    ~Right() override { printf("~Right\n"); }
    Right *self() override { return this; }
    virtual Large scale(Large large, int) { return large; }
};

struct Diamond : Left, Right {
    long own = 4;
    Diamond() : Root(40) { printf("Diamond\n"); }
    explicit Diamond(long value) : Diamond() { own = value; }
    ~Diamond() override { printf("~Diamond\n"); }
    const char *name() const override { return "Diamond"; }
    Diamond *self() override { return own ? this : nullptr; }
    Large scale(Large large, int factor) override {
        for (long &part : large.parts) part *= factor * own;
        return large;
    }
    int sum(int count, ...) override {
        va_list list;
        va_start(list, count);
        double total = own;
        while (count--) total += va_arg(list, double);
        va_end(list);
        return (int)total;
    }
};

struct Padding {
    virtual ~Padding() = default;
    char bytes[24] = {};
};

struct Deep : Padding, virtual Diamond {
    Deep() : Root(50), Diamond(7) {}
};

static long distance(const void *from, const void *to) { return (const char *)to - (const char *)from; }

static void diamonds() {
    Root *root = new Deep;
    Right *right = dynamic_cast<Right *>(root);
    Left *left = dynamic_cast<Left *>(right);
    void *whole = dynamic_cast<void *>(root);
    printf("%ld %ld %ld %zu\n", distance(whole, root), distance(whole, left), distance(whole, right),
           sizeof(Deep));
    printf("%s %d %d %d\n", right->name(), root->self() == root, right->self() == right,
           root->sum(3, 1.5, 2.5, 3.0));
    printf("%ld\n", right->scale({{1, 2, 3, 4, 5}}, 2).parts[4]);
    static_cast<Diamond *>(right)->own = 0;
    printf("%d %d\n", root->self() == nullptr, right->self() == nullptr);
    Right *none = nullptr;
    printf("%d %d\n", static_cast<Root *>(none) == nullptr, static_cast<Diamond *>(none) == nullptr);
    delete right;

    Left alone;
    printf("%d %s\n", dynamic_cast<Right *>(static_cast<Root *>(&alone)) == nullptr, typeid(alone).name());
    try {
        (void)dynamic_cast<Right &>(alone);
    } catch (const std::bad_cast &) {
        puts("bad_cast");
    }
    try {
        puts(typeid(*none).name());
    } catch (const std::bad_typeid &) {
        puts("bad_typeid");
    }
}

struct First {
    int first = 10;
    int plain(int x) { return first + x; }
    virtual ~First() = default;
};

struct Second {
    int second = 20;
    union {
        short narrow;
        int wide = 30;
    };
    int other(int x) { return second + x; }
    virtual int dynamic(int x) { return -x; }
};

struct Both : First, Second {
    int dynamic(int x) override { return first * x; }
};

static void member_pointers() {
    Both both;
    int (Both::*methods[])(int) = {&First::plain, &Second::other, &Second::dynamic, &Both::dynamic};
    for (auto method : methods) printf("%d ", (both.*method)(3));
    int Second::*in_second = &Second::wide;
    int Both::*in_both = in_second;
    printf("%d %d\n", both.*in_both, (&both)->*static_cast<int Second::*>(in_both));
    in_second = nullptr;
    in_both = in_second;
    int (Second::*no_method)(int) = nullptr;
    int (Both::*converted)(int) = no_method;
    printf("%d %d %d %d\n", !in_both, converted == nullptr, methods[0] == &First::plain,
           methods[1] != methods[2]);
    struct Holder {
        int Both::*members[2];
    };
    static Holder zeroed;
    printf("%d %d\n", zeroed.members[1] == nullptr, Holder().members[0] == nullptr);
}

struct Tail {
    Tail() {}
    int number = 1;
    char letter = 'a';
};

struct InTail : Tail {
    char next = 'z';
};

struct Constant {
    constexpr explicit Constant(int value) : value(value) {}
    virtual int get() const { return value; }
    int value;
};

static Constant constant(9);

int main() {
    diamonds();
    member_pointers();
    struct Local {};
    puts(typeid(Local).name());
    InTail object;
    static_cast<Tail &>(object) = Tail();
    const Constant *volatile pointer = &constant;
    printf("%zu %c %d\n", sizeof object, object.next, pointer->get());
    printf("%s %s %s\n", typeid(const int *const *).name(), typeid(int Both::*).name(),
           typeid(void (*)(Tail)).name());
}
