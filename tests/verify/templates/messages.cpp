// Messages use a typedef's name, and the attributes that warn do so.
// flags: -verify-ignore-unexpected=note
template <class T, int N> struct Array {};
typedef Array<float, 3> Point;
int convert(Point point) { return point; } // expected-error {{'Point'}}
[[deprecated("use another")]] void old();
template <class T> struct [[deprecated]] Old {};
[[nodiscard]] int checked();
void uses() {
    old(); // expected-warning {{'old' is deprecated: use another}}
    Old<int> object; // expected-warning {{'Old' is deprecated}}
    checked(); // expected-warning {{nodiscard}}
}
