// Endless instantiation is an error, not a crash.
template <int N> int deeper() {
    return deeper<N + 1>(); // expected-error {{template instantiation is nested more than 1024 deep}}
}
int main() { return deeper<0>(); }
