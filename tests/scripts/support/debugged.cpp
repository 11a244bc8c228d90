enum Colour { red, green };

struct Label {
    const char *text;
    ~Label() {}
};

namespace shapes {

double table[2][2] = {{1.5, 2}, {3, 4}};

struct Shared {
    int shared = 11;
};

template <class T> struct Box : virtual Shared {
    Colour colour = green;
    unsigned low : 3;
    int high : 4;
    Box *next = nullptr;
    T sides[2] = {4, 5};

    Box() : low(5), high(-2) {}

    int measure(int scale, Label label) {
        static int calls;
        int product = sides[1] * scale;
        {
            int hidden = 7;
            calls += hidden + *label.text; // the debugger stops here
        }
        return product;
    }
};

} // namespace shapes

int main() {
    shapes::Box<short> first, second;
    second.next = &first;
    second.colour = red;
    return second.measure(3, {"label"}) - 13 - (int)shapes::table[0][1];
}
