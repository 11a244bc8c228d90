// An entity for each rule of the mangler. Nothing here runs.
namespace std {
template <class> struct allocator {};
template <class> struct char_traits {};
template <class C, class = char_traits<C>, class = allocator<C>> struct basic_string { struct Rep {}; };
template <class C, class = char_traits<C>> struct basic_ostream {};
inline namespace __cxx11 __attribute__((abi_tag("cxx11"))) {
struct Text { Text member(); static Text shared; };
}
void abbreviated(allocator<int>, basic_string<wchar_t>, basic_string<char>::Rep, basic_ostream<char> *) {}
template <class T> void unscoped(T, allocator<T>) {}
template void unscoped(int, allocator<int>);
int variable;
} // namespace std

template <bool, class = void> struct When {};
template <class T> struct When<true, T> { typedef T type; };
template <class T> struct Traits {
    static const bool value = true;
    typedef T type;
    template <class U> struct Inner { typedef U type; };
};
template <class> constexpr bool holds = true;
template <class...> struct Types {};
template <int...> struct Numbers {};
template <class, int> struct Array {};

// Members and operators.
struct A {
    typedef int Integer;
    int field;
    enum { unnamed_enumerator };
    struct { int x; } unnamed_class;
    A();
    template <class T> A(T, T) {}
    ~A();
    int method(int) const;
    void on_rvalue() &&;
    explicit operator int() const;
    template <class T> operator T *() { return nullptr; }
    A operator-() const;
    A operator-(A) const;
    int operator()(...);
};
A::A() { static int in_constructor; in_constructor++; }
A::~A() {}
int A::method(int) const { return 0; }
void A::on_rvalue() && {}
A::operator int() const { return 0; }
A A::operator-() const { return {}; }
A A::operator-(A) const { return {}; }
int A::operator()(...) { return 0; }
template A::operator char *();
template A::A(int, int);

// ABI tags.
std::Text std::Text::member() { return {}; }
std::Text std::Text::shared, tagged_variable;
std::Text tagged_result() { static std::Text local; static int *guarded = new int; return local; }
std::Text tag_is_shown(std::Text) { return {}; }
Types<std::Text> tag_in_argument() { return {}; }
struct __attribute__((abi_tag("b", "a"))) Tagged {};
Tagged sorted_tags() { return {}; }

// Types.
typedef float Vector __attribute__((vector_size(16)));
typedef struct { int x; } NamedByTypedef;
void members(int (A::*)(int) const, int (A::*)(int) const, int A::*, int (*)(int), void (A::*)() &&) {}
void qualified(const volatile int *__restrict *, const int (&)[3][4], void (*)() noexcept) {}
void unusual(decltype(nullptr), decltype(nullptr), __int128, _Complex float, _Complex float, Vector, Vector) {}
void unnamed(decltype(A::unnamed_enumerator), decltype(A::unnamed_class), NamedByTypedef) {}

// Internal linkage.
namespace { int hidden; }
namespace space { static int file_local; }
static void file_function() {}
const void *internal[] = {&hidden, &space::file_local, (void *)file_function};

// Signatures that depend on template parameters.
int overloaded(int);
template <class T> T &&value_of();
template <class T> typename When<Traits<T>::value, T>::type qualified_name(T x) { return x; }
template <class T> typename When<holds<T> && !holds<T *> == false>::type variable_template(T) {}
template <class T, typename When<(sizeof(T) > 1), int>::type = 0> void default_argument(T) {}
template <class... T> void type_pack(Types<T...>, T &&...) {}
template <int... I> void value_pack(Numbers<I...>, Numbers<(I + 1)...>, Array<int, sizeof...(I)>) {}
template <class T, int N> void lengths(T (&)[N], Array<T, N>, Array<T, N * 2>) {}
template <class T> auto accesses(T x, T *p) -> decltype(x.field + p->method(1)) { return 0; }
template <class T> auto parameter(T x, decltype(x) *) -> decltype(x) { return x; }
template <class T> auto deduced(T x) { return x; }
template <class T> decltype(auto) deduced_exactly(T &x) { return x; }
template <template <class> class C, class T> void templates(C<T>, C<int>, typename C<T>::type) {}
template <class T> void nested(typename Traits<T>::template Inner<T>::type, typename T::Integer) {}
template <class T> auto casts(T x) -> decltype(static_cast<long>(x) + T(1) + (T)2 + T{3} + T()) { return 0; }
template <class T> auto unary(T x) -> decltype((x ? 1.5 : 2.5f) + -x + x++ + ++x + sizeof x + alignof(T)) { return 0; }
template <class... T> auto folds(T... x) -> decltype((x + ...) + (... * x) + (1 + ... + x)) { return 0; }
template <class T> auto calls(T x) -> decltype(overloaded(x), value_of<T>(), new T(x), (&x)[0], void()) {}
template <int *, int &, void (*)(), int A::*, int (A::*)(int) const, decltype(nullptr), char, bool, long, int *>
void values() {}
template <auto...> void integers() {}

template <class T> int per_type = 1;
template <class T> struct Wrapper {
    static int count;
    template <class U> static void member(T, U, Wrapper<U>) {}
    struct Inner { void method() {} };
    friend void befriended(Wrapper) {}
};
template <class T> int Wrapper<T>::count;

// Local entities.
template <class F> void call(F function) { function(1); }
inline auto global_lambda = [](int) {};
inline void locals() {
    static int twice;
    { static int twice; twice++; }
    twice++;
    call([](int) {});
    call([](int) {});
    struct Local { void operator()(int) {} };
    call(Local());
    { struct Local { void operator()(int) { static int inner; inner++; } }; call(Local()); }
}
inline void generic() { call([](auto) {}); }

int number;
void use() {
    int pair[2];
    A a;
    qualified_name(1), variable_template(1), default_argument(1), type_pack(Types<int, A>(), 1, A());
    value_pack(Numbers<1, 2>(), Numbers<2, 3>(), Array<int, 2>()), lengths(pair, Array<int, 2>(), Array<int, 4>());
    accesses(a, &a), parameter(1, pair), deduced(1), deduced_exactly(a), nested<A>(a, 1);
    templates(Traits<int>(), Traits<int>(), 1), casts(1), unary(1), folds(1, 2), calls(1);
    values<&number, number, use, &A::field, &A::method, nullptr, 'a', true, -5, nullptr>();
    integers<~0UL, -1L, ~(unsigned __int128)0, -((__int128)1 << 100), (__int128)1 << 63>();
    per_type<A>++, Wrapper<A>::count++, Wrapper<int>::member(1, a, Wrapper<A>());
    Wrapper<int>::Inner().method(), befriended(Wrapper<int>());
    locals(), generic(), call(global_lambda);
}
