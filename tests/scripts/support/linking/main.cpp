#include "shared.h"

#include <iostream>

using namespace outer::inner;

// Its vtable holds the other compiler's functions and thunks, and its VTT serves that one's constructors.
struct Deeper : Counted, Bottom {
    Deeper() : Counted(7) {}
    std::string name() const override { return "deeper"; }
};

int main() {
    Small small = swapped({}, {1, 2, 'a'}, 3, {0.5, 0.25});
    std::cout << small.x << ' ' << small.y << ' ' << small.tag << ' ' << reversed({{1, 2, 3, 4, 5}}).values[0] << ' '
              << doubled(21).value << '\n';
    {
        Deeper deeper;
        std::unique_ptr<Top> bottom = make_bottom();
        Right &right = dynamic_cast<Right &>(*bottom);
        std::cout << describe(deeper) << ", " << describe(*bottom) << ", " << deeper.seen << ' ' << right.self()->right
                  << ' ' << call(deeper, &Right::extra, &Right::right) << '\n';
    }
    std::cout << split(greeting, [](char c) { return c == ' '; }).at(3) << ' ' << per_thread.back() << '\n';

    Table<short, 2> table = {{3, 4}};
    std::cout << table.plus(1, 0.5) << ' ' << first(table, +[](const short &x) noexcept -> short { return -x; }) << ' '
              << twice(4_k) << ' ' << count<std::vector, int>(per_thread, 1) << ' '
              << constant<Colour::red, &greeting>() << ' ' << constant<-3L, &greeting>() << '\n';
    count_elsewhere();
    std::cout << ++counter() << ' ' << next_ticket<Top>() << '\n';

    try {
        fail("from the library");
    } catch (const std::exception &problem) {
        std::cout << problem.what() << ", ";
    }
    std::cout << catching([] { throw Problem("from main"); }) << ", " << catching([] { throw &counter(); }) << ", "
              << Counted::alive << " alive\n";
}
