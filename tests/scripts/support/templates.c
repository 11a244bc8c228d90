// Prints a C++20 program of random templates: templates SEED CASES.
//
// Each case is a function template with a dependent signature, whose mangled name is compared, and a set of
// overloads with a call, for which the program prints the one that is chosen, or -1.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

// In a production, `$` and a letter stand for the rule of that letter. Those without one come first.
typedef struct Rule {
    char letter;
    unsigned leaf_count;
    const char *productions[48];
} Rule;

// clang-format off
static const Rule rules[] = {
    // A class that has S's members.
    {'c', 3, {"T", "typename T::Self", "Wrap<T>", "Wrap<$c>", "typename Same<$c>::type", "n::In<$c, $v>", "Alias<$c>",
              "typename T::template Bind<$c>", "typename Wrap<$c>::Self", "TT<$c>"}},
    // Any object type.
    {'t', 7, {"T", "int", "S", "const char *", "typename T::type", "decltype(t)", "List<P...>", "$c", "$c", "Same<$t> *",
              "const $c *", "Box<$v>", "Box<$v>", "List<$t, $t>", "List<P *..., $t>", "List<Wrap<P>...>", "Same<decltype($e)>",
              "List<$c[$v]>", "List<$t(P...)>", "List<$t (*)($t) noexcept>", "List<int $n::*>", "List<$t &, $t &&>",
              "Values<N, $v, Same<P>::value...>", "typename If<($v > 0), $t>::type", "typename n::In<$c, $v>::type"}},
    // A positive constant.
    {'v', 10, {"N", "N", "2", "T::value", "Wrap<T>::value", "sizeof...(P)", "sizeof(T)", "alignof(T)", "size<T>", "Lanes",
               "($v + $v)", "($v * $v)", "($v | $v)", "($v << 1)", "(N ? $v : $v)", "($v - -N)", "sizeof($t)", "sizeof($e)",
               "int($v)", "static_cast<int>($v)", "twice($v)", "(sizeof(P) + ... + $v)", "(1 + ($v == $v))", "n::size<$c>",
               "Same<$t>::value", "(N + !N)", "T::template Box<$v>::value"}},
    // An integer.
    {'e', 12, {"t.x", "t.p->x", "t.get()", "N", "T::value", "t(1)", "t[0]", "1L", "t.template as<int>()", "found(t)",
               "count(p...)", "(p + ...)", "($e + $e)", "($e % $e)", "($e, $e)", "-($e)", "~$e", "(t.x = $e)", "(t.x += $e)",
               "($e < $e)", "($e && $e)", "($e ? $e : $e)", "(long)$e", "static_cast<char>($e)", "long{$e}", "make<$c>().x",
               "$n().x", "$n{}.x", "plain($e)", "count($e, (p + $e)...)", "(t + $e)", "t.operator+($e)", "(*t.p).x",
               "(t.*&T::x)", "(new $n)->x", "t.p[$e].x", "(t.x++)", "(++t.x)", "sizeof($e)", "($e * ... * p)"}},
    {'n', 2, {"T", "Wrap<T>", "Wrap<$c>", "Alias<$c>"}},

    // A parameter of an overload, with T, U and P in scope, and an argument for it.
    {'p', 15, {"T", "T", "U", "T &", "const T &", "T &&", "U &&", "T *", "const T *", "int", "long", "S", "const U &",
               "typename Same<T>::type", "Box<N>", "Wrap<$a>", "const Wrap<$a> &", "List<$a, $a>", "List<$a, P...>",
               "List<P...>", "T (&)[N]", "TT<$a>"}},
    {'a', 7, {"T", "T", "U", "int", "T *", "const T", "S", "Wrap<$a>"}},
    {'x', 15, {"1", "1", "2L", "number", "constant", "&number", "&constant", "S()", "object", "array", "Box<1>()", "Derived()",
               "n::In<S, 1>()", "List<int>()", "1.5", "Wrap<$y>()", "List<$y, $y>()", "List<$y, $y, $y>()"}},
    {'y', 5, {"int", "int", "S", "int *", "const int", "Wrap<$y>"}},
    {'r', 7, {"Small<T>", "Small<T>", "Class<T>", "Class<U>", "Rich<T>", "Small<U>", "(sizeof...(P) > 0)", "$r && $r", "($r || $r)"}},
    {'k', 6, {"class", "class", "class", "class", "Small", "Rich"}},
    {'z', 6, {"", "", "", "", ", P...", ", const P &..."}},
};
// clang-format on

static const char prelude[] =
    "extern \"C\" int printf(const char *, ...);\n"
    "template <class T> struct Same { using type = T; static const int value = 1; };\n"
    "template <bool, class T> struct If { using type = T; };\n"
    "template <long N> struct Box { static const int value = 1; };\n"
    "template <class...> struct List {};\n"
    "template <long...> struct Values {};\n"
    "struct S {\n"
    "    using Self = S; using type = long; static const int value = 3; int x; S *p;\n"
    "    template <class U> using Bind = U; template <long N> using Box = ::Box<N>;\n"
    "    int get(); int operator()(int); int operator[](int); int operator+(long); template <class U> U "
    "as();\n"
    "};\n"
    "template <class T> struct Wrap : S {};\n"
    "template <class T> using Alias = Wrap<Wrap<T>>;\n"
    "template <class T> constexpr int size = 2;\n"
    "namespace n { template <class T, long N> struct In : S {}; template <class T> constexpr int size = 4; "
    "}\n"
    "constexpr int Lanes = 4;\n"
    "constexpr int twice(long value) { return value * 2; }\n"
    "template <class... P> int count(P...);\n"
    "template <class T> T make();\n"
    "int found(S), plain(long);\n"
    "struct Derived : Wrap<int> {};\n"
    "template <class T> concept Small = sizeof(T) <= 8;\n"
    "template <class T> concept Class = __is_class(T);\n"
    "template <class T> concept Rich = Class<T> && requires(T t) { t.get(); };\n"
    "template <int N> struct Chosen { static const int value = N; };\n"
    "int number, array[3]; const int constant = 1; S object;\n";

static uint64_t state;

static unsigned below(unsigned limit) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(state >> 33) % limit;
}

static void print_text(const char *text, unsigned depth);

static void print_rule(char letter, unsigned depth) {
    const Rule *rule = rules;
    while (rule->letter != letter) rule++;
    unsigned count = rule->leaf_count;
    while (depth && count < LENGTH(rule->productions) && rule->productions[count]) count++;
    print_text(rule->productions[below(count)], depth ? depth - 1 : 0);
}

static void print_text(const char *text, unsigned depth) {
    for (; *text; text++) {
        if (*text == '$')
            print_rule(*++text, depth);
        else
            putchar(*text);
    }
}

static void print_signature(long number) {
    printf("template <class T, int N, template <class> class TT, class... P> auto signature%ld(T t, ",
           number);
    bool has_pointer = below(2);
    print_text(has_pointer ? "Same<$c> *, P... p) -> " : "P... p) -> ", 1);
    print_text(below(3) ? "$t" : "decltype($e)", 1 + below(3));
    printf(" { throw 0; }\nvoid use%ld() { signature%ld<S, 2, Wrap>(S(), %s1, 'c'); }\n", number, number,
           has_pointer ? "nullptr, " : "");
}

// Those in `n` are found only by their arguments, and those after the caller only so too.
static void print_overload(long number, unsigned index, unsigned arity) {
    bool is_inner = !below(8);
    print_text(is_inner ? "namespace n { template <$k T = int, " : "template <$k T = int, ", 0);
    printf("class U = int, long N = 1, template <class> class TT = Wrap, class... P> ");
    if (!below(4)) print_text("requires $r ", 2);
    printf("Chosen<%u> overload%ld(", index, number);
    print_text(arity == 1 ? "$p$z" : "$p, $p$z", 2);
    puts(is_inner ? "); }" : ");");
}

static void print_overloads(long number) {
    unsigned arity = 1 + !below(3), count = 3 + below(5);
    printf("void overload%ld();\n", number);
    for (unsigned index = 1; index < count; index++) print_overload(number, index, arity);
    printf("template <class... A> auto call%ld(int, A &&...a) -> decltype(overload%ld(static_cast<A "
           "&&>(a)...));\n",
           number, number);
    printf("Chosen<-1> call%ld(long, ...);\n", number);
    print_overload(number, count, arity);
    printf("int chosen%ld = decltype(call%ld(0, ", number, number);
    print_text(arity == 1 ? "$x" : "$x, $x", 2);
    puts("))::value;");
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    state = strtoull(arguments[1], NULL, 10);
    long cases = strtol(arguments[2], NULL, 10);
    fputs(prelude, stdout);
    for (long number = 0; number < cases; number++) {
        print_signature(number);
        print_overloads(number);
    }
    puts("int main() {");
    for (long number = 0; number < cases; number++)
        printf("    printf(\"overload%ld %%d\\n\", chosen%ld);\n", number, number);
    puts("}");
}
