// What looks like two things is read as the standard says.
// expected-no-diagnostics
#define HAS_TYPE(name, ...) static_assert(__is_same(decltype(name), __VA_ARGS__))

struct Value {
    int member;
    constexpr Value(int given = 0) : member(given) {}
    constexpr Value operator()(int) const { return *this; }
    const Value *operator->() const { return this; }
    template <int N> constexpr int get() const { return N; }
    explicit operator const int *() const;
};
template <class T> struct Box { using Type = T; template <class U> struct Inner { static constexpr int size = sizeof(U); }; };
template <int N> struct Count { static constexpr int value = N; };
constexpr int number = 2;

// [dcl.ambig.res]
Value function(Value());
Value takes_int(int(number));
Value object((int(number)));
Value sum(int(number) + 1);
HAS_TYPE(function, Value(Value (*)()));
HAS_TYPE(takes_int, Value(int));
HAS_TYPE(object, Value);
HAS_TYPE(sum, Value);
static_assert(__is_same(Box<int()>::Type, int()) && Count<int(1)>::value == 1 && sizeof(Value(1)) == sizeof(int));

// [stmt.ambig]
void statements(int outer) {
    {
        Value(outer);
        HAS_TYPE(outer, Value);
    }
    Value(outer)->member;
    Value (*pointer)(int), (array)[2];
    HAS_TYPE(pointer, Value (*)(int));
    HAS_TYPE(array, Value[2]);
    outer *number;
    if (Value local{1}; local.member) {}
    if (int(outer) < 2) {}
    for (Value element : array) element.get<1>();
    (int)+outer, (outer) + 1, (Value)(1), (Value(1)).member;
    delete new (int *[3]), delete[] new Value *[2];
label:
    [[maybe_unused]] auto closure = [outer](auto) mutable noexcept -> int { return outer; };
}

// Angle brackets.
static_assert(Count<(4 >> 1)>::value == 2 && Count<(3 > 2)>::value && Count<1 < 2>::value && number < 3 > 0);
static_assert(Box<Box<Box<int>>>::Inner<Box<char>::Type>::size == 1 && Box<::Value>::Type().get<3>() == 3);
template <class T, int N = T::template Inner<long>::size> constexpr int dependent = N + typename T::Type(1);
static_assert(dependent<Box<int>> == 9);
struct Later {
    int first = Pair<1, 2>::sum, second = number < 1, third = 2;
    template <int A, int B> struct Pair { static constexpr int sum = A + B; };
};
static_assert(Later().first == 3 && Later().third == 2);

// Declarators.
int (*(*returns_array)(int))[3];
auto (Value::*trailing)(int) const & -> int (*)();
unsigned const long typedef long Scattered;
HAS_TYPE(returns_array, int (*(*)(int))[3]);
HAS_TYPE(trailing, int (*(Value::*)(int) const &)());
static_assert(__is_same(Scattered, const unsigned long long));
template <class... Types> constexpr int folded = (0 + ... + sizeof(Types));
static_assert(folded<char, int> == 5 and not folded<>);
