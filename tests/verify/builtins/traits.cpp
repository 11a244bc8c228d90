// The type traits.
// expected-no-diagnostics
struct Plain { int a; char b; };
struct Empty {};
struct Derived final : Empty { int a; };
struct RepeatsBase : Empty { Empty first; };
struct Mixed { int a; private: int b; };
struct Abstract { virtual void method() = 0; virtual ~Abstract(); };
struct Copies { Copies(); Copies(const Copies &) noexcept; explicit Copies(int); Copies &operator=(const Copies &); };
struct Throws { ~Throws() noexcept(false); };
struct Literal { int a; constexpr Literal(int value) : a(value) {} };
class Private { Private(); friend struct Friend; };
union Either { int a; unsigned b; };
enum class Color : short;
struct Incomplete;

static_assert(__is_class(Incomplete) && !__is_class(Either) && __is_union(Either) && __is_enum(Color));
static_assert(__is_empty(Empty) && !__is_empty(Plain) && !__is_empty(int) && __is_final(Derived) && !__is_final(Plain));
static_assert(__is_abstract(Abstract) && __is_polymorphic(Abstract) && __has_virtual_destructor(Abstract));
static_assert(__is_aggregate(Plain) && __is_aggregate(int[]) && !__is_aggregate(Mixed) && !__is_aggregate(int));
static_assert(__is_standard_layout(Derived) && !__is_standard_layout(Mixed) && !__is_standard_layout(RepeatsBase));
static_assert(__is_pod(Plain[2]) && !__is_pod(Literal) && __is_trivial(Mixed) && !__is_trivial(int &) && !__is_trivial(void));
static_assert(__is_trivially_copyable(Literal) && !__is_trivially_copyable(Copies) && !__is_trivially_copyable(Throws));
static_assert(__is_literal_type(Literal) && __is_literal_type(Plain) && !__is_literal_type(Copies));
static_assert(__has_trivial_destructor(Copies) && !__has_trivial_destructor(Throws[2]));
static_assert(__has_unique_object_representations(Derived) && __has_unique_object_representations(Either));
static_assert(!__has_unique_object_representations(Plain) && !__has_unique_object_representations(float));
static_assert(__is_base_of(Empty, const Derived) && !__is_base_of(Derived, Empty) && !__is_base_of(int, int));
static_assert(__is_same(__underlying_type(Color), short) && !__is_same(int, const int));

static_assert(__is_constructible(Copies, int) && !__is_constructible(Copies, int, int) && !__is_constructible(Abstract));
static_assert(__is_constructible(int[2]) && !__is_constructible(int[]) && !__is_constructible(void) && !__is_constructible(int, void));
static_assert(__is_constructible(const int &, long) && !__is_constructible(int &, int) && !__is_constructible(int &));
static_assert(!__is_constructible(int *, int) && !__is_constructible(Derived *, Empty *));
static_assert(__is_nothrow_constructible(Copies, Copies) && !__is_nothrow_constructible(Copies) && !__is_nothrow_constructible(Throws));
static_assert(__is_trivially_constructible(Plain, const Plain &) && !__is_trivially_constructible(Literal, int));
static_assert(__is_assignable(int &, double) && !__is_assignable(int, int) && !__is_assignable(const int &, int));
static_assert(__is_trivially_assignable(Plain, Plain) && !__is_trivially_assignable(Copies &, Copies));
static_assert(__is_nothrow_assignable(Plain &, Plain) && !__is_nothrow_assignable(Copies &, Copies));
struct Friend { static_assert(!__is_constructible(Private)); };
template <class... Types> constexpr bool makes_copies = __is_constructible(Copies, Types...);
static_assert(makes_copies<> && makes_copies<int> && !makes_copies<Plain>);
static_assert(__has_nothrow_constructor(Plain) && __has_nothrow_copy(Copies) && !__has_nothrow_assign(Copies));
