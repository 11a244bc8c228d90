// flags:
// flags: -O2
extern "C" int printf(const char *, ...);

struct Noisy {
    int id;
    Noisy(int id) : id(id) { printf("+%d ", id); }
    Noisy(const Noisy &other) : id(other.id + 100) { printf("copy%d ", other.id); }
    Noisy(Noisy &&other) : id(other.id + 10) { printf("move%d ", other.id); }
    ~Noisy() { printf("-%d ", id); }
    explicit operator bool() const { return id > 0; }
};

Noisy named() {
    Noisy result(1);
    return result;
}
Noisy either(bool first) {
    Noisy a(2), b(3);
    if (first) return a;
    return b;
}
Noisy passed(Noisy given) { return given; }

namespace counting {
struct Sentinel {};
struct Cursor {
    int left;
    int operator*() const { return left; }
    void operator++() { left--; }
    bool operator!=(Sentinel) const { return left; }
};
struct Countdown {
    Noisy from;
};
Cursor begin(const Countdown &range) { return {range.from.id}; }
Sentinel end(const Countdown &) { return {}; }
} // namespace counting

struct Pair {
    int key, value;
};
struct Table {
    Pair rows[2] = {{1, 2}, {3, 4}};
    Pair *begin() { return rows; }
    Pair *end() { return rows + 2; }
};

template <class T> auto size_or_id(const T &value) {
    if constexpr (constexpr bool is_small = sizeof(T) == 1; is_small)
        return 0.5;
    else
        return value.id;
}

decltype(auto) first(Table &table) { return (table.rows[0].key); }

void conditions() {
    int n = 2;
    while (Noisy turn = n--)
        if (turn.id == 2) continue;
    for (n = 1; Noisy turn{n}; n -= turn.id) printf("body ");
    if (Noisy outer(5); Noisy inner = 0)
        printf("then ");
    else
        printf("else%d ", outer.id + inner.id);
    switch (Noisy subject(6); subject.id) {
    case 6: printf("six ");
    }
    printf("\n");
}

void ranges() {
    for (int left : counting::Countdown{3}) printf("%d ", left);
    Table table;
    for (auto &[key, value] : table) value += key;
    first(table) = 9;
    for (const Pair &row : table.rows) printf("%d:%d ", row.key, row.value);
    printf("\n");
}

void exceptions() try {
    Noisy outside(7);
    try {
        throw outside;
    } catch (int) {
        printf("int ");
    } catch (Noisy) {
        printf("caught ");
    }
    Noisy inside(8);
    throw inside;
} catch (const Noisy &caught) {
    printf("outer%d ", caught.id);
}

int main() {
    named(), either(false), printf("\n");
    printf("%d ", passed(Noisy(4)).id);
    printf("%g %d\n", size_or_id('c'), size_or_id(Noisy(9)));
    conditions();
    ranges();
    exceptions();
    printf("\n");
}
