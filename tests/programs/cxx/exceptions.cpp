// Whatever has been constructed is destroyed once, in reverse order, wherever an exception comes from.
// flags: -g
// flags: -O2 -g
#include <exception>
#include <new>
#include <stdio.h>
#include <stdlib.h>

static int countdown;

struct Noisy {
    int id;
    Noisy(int id = 0) : id(id) {
        if (--countdown == 0) throw id;
        printf(" +%d", id);
    }
    Noisy(const Noisy &other) : Noisy(other.id + 100) {}
    ~Noisy() { printf(" -%d", id); }
    static void *operator new(size_t size) { return printf(" new%zu", size), malloc(size); }
    static void *operator new[](size_t size) { return printf(" new[]%zu", size), malloc(size); }
    static void *operator new(size_t size, char tag) { return printf(" new%c", tag), malloc(size); }
    static void operator delete(void *memory) { printf(" delete"), free(memory); }
    static void operator delete[](void *memory, size_t size) { printf(" delete[]%zu", size), free(memory); }
    static void operator delete(void *memory, char tag) { printf(" delete%c", tag), free(memory); }
};

struct Shared : Noisy {
    Shared() : Noisy(1) {}
};

struct Parts : virtual Shared {
    Noisy member{2};
    Noisy array[2] = {3, 4};
    Parts() { Noisy body(5); }
    explicit Parts(int) : Parts() { Noisy body(6); }
};

struct Guarded {
    Noisy member;
    Guarded() try : member(1) { Noisy body(2); } catch (int) {
        printf(" seen");
    }
};

struct Aggregate {
    Noisy first, second;
};

static int use(const Noisy &first, int second) { return first.id + second; }

// Runs it with each construction failing in turn, until none does.
static void fail_everywhere(const char *name, void (*scenario)()) {
    for (int failing = 1; countdown <= 0; failing++) {
        countdown = failing;
        printf("%s:", name);
        try {
            scenario();
        } catch (int id) {
            printf(" caught %d", id);
        }
        printf("\n");
    }
    countdown = 0;
}

static void partial_objects() {
    fail_everywhere("members", [] { Parts parts(0); });
    fail_everywhere("function try", [] { Guarded guarded; });
    fail_everywhere("array", [] { Noisy array[3] = {1, 2}; });
    fail_everywhere("new", [] { delete new Noisy(Noisy(1).id + 1); });
    fail_everywhere("placement", [] { delete new ('p') Noisy(1); });
    fail_everywhere("new[]", [] { delete[] new Noisy[countdown > 9 ? 1 : 3]{7}; });
    fail_everywhere("aggregate", [] { Aggregate aggregate = {1, 2}; });
    fail_everywhere("conditional", [] { Noisy last(countdown % 2 ? use(1, 2) : use(4, 5)); });
    fail_everywhere("static", [] { static Noisy once(Noisy(1).id + 1); });
}

struct Base {
    int code = 1;
    virtual ~Base() = default;
};
struct Other {
    int other = 2;
    virtual ~Other() = default;
};
struct Derived : Base, virtual Other {};
struct Hidden : private Base {};
enum class Colour { red = 3 };
static void quiet() noexcept {}

template <class T> static void classify(T value) {
    try {
        try {
            throw value;
        } catch (Other &other) {
            printf("Other %d, ", other.other);
            throw;
        } catch (const Other *other) {
            printf("pointer %d\n", other ? other->other : 0);
        }
    } catch (Base base) {
        printf("Base %d\n", base.code);
    } catch (const char *text) {
        printf("text %s\n", text);
    } catch (Colour colour) {
        printf("colour %d\n", (int)colour);
    } catch (void (*function)()) {
        printf("function %d\n", function == quiet);
    } catch (int Base::*member) {
        printf("member %d\n", Base().*member);
    } catch (...) {
        printf("something\n");
    }
}

static int leave_handlers() {
    for (int i = 0;; i++) {
        Noisy outer(i);
        try {
            throw Noisy(10 + i);
        } catch (const Noisy &caught) {
            if (i == 0) continue;
            if (i == 1) goto next;
            return caught.id;
        }
    next:
        printf(" next");
    }
}

struct Throwing {
    Noisy member{8};
    bool throws = false;
    ~Throwing() noexcept(false) {
        if (throws) throw 9;
    }
};

static void promise() noexcept {
    classify(1), [] { throw 1; }();
}

int main() {
    partial_objects();
    Derived derived;
    classify(derived), classify(&derived), classify(nullptr), classify("abc"), classify(Colour::red);
    classify(&quiet), classify(&Base::code), classify(Hidden()), classify(1.5);
    printf(" = %d\n", leave_handlers());
    try {
        delete[] new Throwing[2]{{}, {{7}, true}};
    } catch (int code) {
        printf(" destructor threw %d\n", code);
    }
    try {
        volatile long count = -1;
        printf("%p", (void *)new int[count]);
    } catch (const std::bad_alloc &) {
        puts("bad length");
    }
    std::set_terminate([] {
        puts("terminate");
        exit(0);
    });
    try {
        promise();
    } catch (...) {
        puts("passed noexcept");
    }
    return 1;
}
