// Operators, casts, literals and allocation on classes.
#include <cstddef>
#include <cstdio>
#include <new>
#include <type_traits>
#include <typeinfo>
#include <utility>

#define SHOW(...) std::printf("%s = %lld\n", #__VA_ARGS__, (long long)(__VA_ARGS__))
#define HAS_TYPE(expression, ...) static_assert(std::is_same_v<decltype(expression), __VA_ARGS__>)

struct Left {
    int left = 1;
    virtual int id() const { return 1; }
    int twice(int x) & { return 2 * x + left; }
    virtual ~Left() = default;
};
struct Right {
    int right = 2;
    static constexpr int shared = 8;
    virtual ~Right() = default;
};
struct Both : Left, Right {
    int id() const override { return 10 + Left::id(); }
};

namespace units {
enum Flags { READ = 1, WRITE = 2 };
constexpr Flags operator|(Flags a, Flags b) { return Flags(int(a) | int(b) | 4); }
struct Meters {
    int value;
    operator int() const { return value; }
    friend Meters operator*(Meters a, Meters b) { return {a.value * b.value + 100}; }
    Meters operator++(int) { return {value++}; }
    int operator,(int other) const { return value - other; }
};
constexpr long operator""_k(unsigned long long value) { return long(value) * 1000; }
constexpr long operator""_first(const char *digits) { return digits[0]; }
template <char... Digits> constexpr long operator""_count() { return sizeof...(Digits); }
constexpr long operator""_length(const char16_t *, std::size_t length) { return long(length); }
} // namespace units

struct Handle {
    Both *target;
    Both *operator->() const { return target; }
    explicit operator bool() const { return target; }
};
struct Proxy {
    Handle operator->() const { return handle; }
    Handle handle;
};
int negate(int x) { return -x; }
long negate(long x) { return x; }
struct Callable {
    using Function = int (*)(int);
    operator Function() const { return negate; }
};
struct Cells {
    int cells[3] = {4, 5, 6};
    operator int *() { return cells; }
};

struct Counted {
    int value;
    Counted(int value = 7) : value(value) {
        if (value < 0) throw value;
    }
    ~Counted() { std::printf("destroy %d\n", value); }
    static void *operator new(std::size_t size, char tag) {
        return std::printf("new %c\n", tag), ::operator new(size);
    }
    static void operator delete(void *memory, char tag) {
        std::printf("undo %c\n", tag), ::operator delete(memory);
    }
    static void operator delete(void *memory) { std::puts("delete"), ::operator delete(memory); }
};
struct Sized {
    int value;
    static void operator delete[](void *memory, std::size_t size) { SHOW(size), ::operator delete[](memory); }
};
struct Pooled : Both {
    ~Pooled() override { std::puts("destroy pooled"); }
    static void operator delete(void *) { std::puts("to the pool"); }
};
namespace aliases {
using Item = Counted;
}
template <class T> struct Layer : T {};
struct Overloading : Right {
    int pick() { return right; }
    int pick(int);
    unsigned bits : 3;
};
template <class Character, Character... Text> constexpr int operator""_sum() { return (Text + ...); }
struct alignas(256) Wide {
    char byte;
};

template <class... Numbers> int left_fold(Numbers... numbers) { return (100 - ... - numbers); }
template <class... Numbers> int right_fold(Numbers... numbers) { return (numbers - ...); }
template <bool... Flags> constexpr bool all = (Flags && ...);

static void categories(bool choice, Both both, const Both constant, int number) {
    HAS_TYPE(both.left, int);
    HAS_TYPE((constant.left), const int &);
    HAS_TYPE((Both().left), int &&);
    HAS_TYPE(choice ? both : constant, const Both &);
    HAS_TYPE(choice ? both : std::declval<Left &>(), Left &);
    HAS_TYPE(choice ? Both() : constant, const Both);
    HAS_TYPE(choice ? number : throw 1, int &);
    HAS_TYPE(choice ? std::declval<int **>() : std::declval<const int **>(), const int *const *);
    HAS_TYPE(choice ? units::Meters{} : 1.0, double);
    HAS_TYPE(static_cast<int &>(number), int &);
    HAS_TYPE(std::declval<int (&&)[2]>()[0], int &&);
    HAS_TYPE(std::move(both).*&Left::left, int &&);
    HAS_TYPE(&Both::right, int Right::*);
    static_assert(noexcept(number + 1) && !noexcept(negate(1)) && !noexcept(new int) &&
                  noexcept(both.~Both()));
    static_assert(all<> && !all<true, false> && sizeof(Both::left) == sizeof(int));
}

static void operators() {
    using namespace units;
    Both both;
    Meters length{3};
    SHOW(READ | WRITE);
    SHOW(READ + WRITE);
    SHOW(length * length);
    SHOW(length + 2.5 > 5);
    SHOW(length++);
    (both.left ?: both.right) += 2;
    SHOW(both.left);
    SHOW((length, 1));
    SHOW(Proxy{{&both}}->right + both.shared);
    SHOW(Handle{} || !Handle{&both});
    SHOW(Callable()(4));
    SHOW(Cells()[1] + *(Cells() + 2));
    SHOW(length.operator int());
    SHOW(2_k + 0x1_first + 1.25_count + u"abc"_length);
    SHOW(left_fold(1, 2, 3) * 100 + right_fold(1, 2, 3));
}

static void casts() {
    Both both;
    Right *right = &both;
    SHOW(static_cast<Both *>(right) == &both && right == &both);
    SHOW((void *)right != (void *)&both);
    SHOW(((Both &)*right).id());
    SHOW(Layer<Layer<Both>>().Layer::Left::id());
    SHOW(dynamic_cast<Left *>(right)->id());
    SHOW(dynamic_cast<void *>(right) == &both);
    SHOW(typeid(*right) == typeid(const Both &));
    int Both::*member = &Right::right;
    int (Both::*method)(int) & = &Left::twice;
    SHOW(both.*member + ((&both)->*method)(10));
    SHOW(right->*static_cast<int Right::*>(member));
    SHOW(static_cast<long (*)(long)>(negate)(3));
    Overloading overloading;
    overloading.bits = 5;
    SHOW((overloading.*(int (Right::*)())&Overloading::pick)() + static_cast<unsigned &&>(overloading.bits));
    SHOW(L"ab"_sum + __imag__ 2.0i);
    unsigned word = 0x01020304;
    SHOW(reinterpret_cast<unsigned char &>(word));
    const unsigned &view = word;
    const_cast<unsigned &>(view) = 5;
    SHOW(word);
}

static void allocation(int count) {
    delete new ('a') Counted(1);
    try {
        new ('b') Counted(-1);
    } catch (int value) {
        SHOW(value);
    }
    delete[] new Counted[count]{1, 2};
    int (*rows)[2] = new int[count][2]();
    char *text = new char[5]{"ab"};
    SHOW(rows[2][1] + text[1] + text[4]);
    delete[] rows;
    delete[] text;
    delete[] new Sized[count];
    ::delete static_cast<Right *>(new Pooled);
    ::delete static_cast<Right *>(nullptr);
    Wide *wide = new Wide;
    SHOW(reinterpret_cast<std::size_t>(wide) % alignof(Wide));
    delete wide;
    alignas(Counted) char room[sizeof(Counted)];
    (::new (room) auto(Counted(5)))->aliases::Item::~Item();
}

int main() {
    categories(true, {}, {}, 0);
    operators();
    casts();
    allocation(3);
}
