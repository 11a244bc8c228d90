// In a default argument, the builtins that give a place give the caller's.
// expected-no-diagnostics
constexpr int line(int here = __builtin_LINE()) { return here; }
constexpr int outer(int there = line()) { return there; }

static_assert(__builtin_LINE() == __LINE__);
static_assert(line() == __LINE__ && outer() == __LINE__);
static_assert(__builtin_strcmp(__builtin_FILE(), __FILE__) == 0);
