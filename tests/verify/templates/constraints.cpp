// An unsatisfied constraint names the atom that failed.
// flags: -std=c++20 -verify-ignore-unexpected=note
template <class T> concept Small = sizeof(T) <= 4;
template <class T> concept Adds = requires(T t) { t + t; };
template <class T> concept Cheap = Small<T> && Adds<T>;
struct Empty {};

template <Cheap T> struct Holder {};
Holder<long> wide; // expected-error {{'Cheap<long>' is false, because 'sizeof(T) <= 4' [with T = long] is false}}
Holder<Empty> empty; // expected-error {{because 't + t' [with T = Empty] is not valid}}
Small auto deduced = 1.0; // expected-error {{the deduced type 'double' does not satisfy its constraint}}

void take(Cheap auto); // expected-note {{'sizeof(T) <= 4' [with T = double] is false}}
template <Small T> void either(T);
template <Adds T> void either(T);
void calls() {
    take(1.0); // expected-error {{no matching function}}
    either(1); // expected-error {{ambiguous}}
}

template <class T> requires(sizeof(T)) struct Counted; // expected-error {{a constraint must have type 'bool'}}
Counted<int> *counted; // expected-error {{not satisfied}}
void untemplated() requires true; // expected-error {{requires-clause}}
consteval int immediate(int n) { return n; }
int at_run_time(int n) { return immediate(n); } // expected-error {{is not a constant expression}}
constinit int late = at_run_time(1); // expected-error {{must be initialized by a constant expression}}
import std; // expected-error {{modules}}
