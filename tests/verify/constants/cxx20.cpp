// flags: -std=c++20
#include <typeinfo>

// ---- Destructors, in the order of the language ----

struct Log {
    int digits = 0;
};
struct Noted {
    Log &log;
    int digit;
    constexpr ~Noted() { log.digits = log.digits * 10 + digit; }
};
struct Whole : Noted {
    Noted parts[2];
};
constexpr int take(Noted) { return 0; }
constexpr int order() {
    Log log;
    {
        Whole whole{{log, 6}, {{log, 5}, {log, 4}}};
        const Noted &kept = Noted{log, 3};
        take({log, 2}), Noted{log, 1}, (void)kept;
    }
    return log.digits;
}
static_assert(order() == 123456);

struct Checked {
    int value;
    constexpr ~Checked() { value /= value; } // expected-note {{division by zero}}
};
constexpr Checked sound{1};
constexpr Checked unsound{0}; // expected-error {{must be initialized by a constant expression}}

constexpr int twice_destroyed() {
    Checked checked{1};
    checked.~Checked();
    return 0; // expected-note {{destroyed after its lifetime has ended}}
}
static_assert(!twice_destroyed()); // expected-error {{not a constant expression}}

// ---- Allocation ----

struct Node {
    int value;
    Node *next;
    constexpr ~Node() { delete next; }
};
constexpr int list_sum(int count) {
    int *values = new int[count]{5}, sum = 0;
    Node *head = nullptr;
    for (int i = 0; i < count; i++) head = new Node{values[i] + i, head};
    for (Node *node = head; node; node = node->next) sum += node->value;
    delete head;
    delete[] values;
    return sum;
}
static_assert(list_sum(4) == 11);

constexpr int misuse(int how) {
    int *one = new int(1), *many = new int[2];
    if (how == 1) delete[] one;   // expected-note {{what 'new' allocated is not freed by 'delete'}}
    if (how == 2) return many[0]; // expected-note {{uninitialized}}
    if (how == 3) many[2] = 0;    // expected-note {{past the end}}
    delete one;
    delete[] many;
    if (how == 4) delete one;  // expected-note {{freed twice}}
    if (how == 5) return *one; // expected-note {{after its lifetime}}
    return 0;
}
static_assert(!misuse(0));
static_assert(!misuse(1)); // expected-error {{not a constant expression}}
static_assert(!misuse(2)); // expected-error {{not a constant expression}}
static_assert(!misuse(3)); // expected-error {{not a constant expression}}
static_assert(!misuse(4)); // expected-error {{not a constant expression}}
static_assert(!misuse(5)); // expected-error {{not a constant expression}}
constexpr int *escaped = new int(1); // expected-error {{must be initialized}} expected-note {{never freed}}

// ---- Dynamic types ----

struct Left {
    int seen = id();
    constexpr virtual int id() const { return 1; }
    constexpr virtual const Left *self() const { return this; }
    constexpr virtual ~Left() {}
};
struct Right {
    int tag = 7;
    constexpr virtual int weight() const = 0;
    constexpr virtual const Right *other() const { return nullptr; }
    constexpr virtual ~Right() {}
};
struct Both : Left, Right {
    int own = 30;
    constexpr int id() const override { return 2; }
    constexpr int weight() const override { return own; }
    constexpr const Both *other() const override { return this; }
    constexpr ~Both() override {}
};
constexpr Both both;
constexpr const Right &right = both;
static_assert(both.seen == 1 && static_cast<const Left &>(both).id() == 2 && right.weight() == 30);
static_assert(right.other()->tag == 7 && (right.*&Right::weight)() == 30);
static_assert(dynamic_cast<const Left *>(&right) == &both && dynamic_cast<const Both &>(right).own == 30);
static_assert(dynamic_cast<const void *>(&right) == &both && &typeid(right) == &typeid(Both));
constexpr Left left;
static_assert(!dynamic_cast<const Both *>(&left) && !dynamic_cast<const Right *>(&left));
static_assert(dynamic_cast<const Both &>(left).own); // expected-error {{not a constant}} expected-note {{fails}}
static_assert([] { Right *made = new Both; int weight = made->weight(); delete made; return weight; }() == 30);

// ---- Unions, uninitialised variables, try, shifts ----

union Either {
    int number;
    struct {
        char letters[2];
    } text;
};
constexpr int switched(bool reads_old) {
    Either either{1};
    int later;
    try {
        either.text.letters[1] = 'x';
        later = reads_old ? either.number : either.text.letters[1]; // expected-note {{inactive member}}
    } catch (...) {
    }
    return later;
}
static_assert(switched(false) == 'x');
static_assert(switched(true)); // expected-error {{not a constant expression}}

struct Partial {
    int set = 1, unset;
    constexpr Partial() {}
};
static_assert(Partial().set == 1);
constexpr Partial partial; // expected-error {{must be initialized}} expected-note {{is not initialized}}

static_assert(-1 << 1 == -2 && 3 << 31 == -2147483647 - 1 && -3 >> 1 == -2);
constexpr bool is_known(int value) { return __builtin_constant_p(value); }
static_assert(is_known(1));

// ---- if consteval ----

template <class T> constexpr T side(T value) {
    if consteval {
        return value + 1;
    } else if (value) {
        return value + 2;
    }
    return 0;
}
constexpr int negated() {
    if !consteval {
        return 1;
    }
    return 2;
}
static_assert(side(1) == 2 && negated() == 2);
void enters() {
    goto inside;   // expected-error {{cannot jump}}
    if consteval { // expected-note {{consteval if}}
    inside:;
    }
    if consteval return; // expected-error {{expected '{'}}
}
