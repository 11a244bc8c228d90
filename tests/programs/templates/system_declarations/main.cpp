// A system header's declarations are read when their names are first used, and mean what they did in place.
#include "lib.h"

int from_other_unit();

int main() {
    Link<int> link{};
    Introduced *introduced = nullptr;
    printf("%d %d\n", !link.node, !introduced);
    printf("%d %d %d\n", Sized<int>::value, pick(0), pointer(1));
    Box<double> box(2.5), larger(3);
    printf("%g %d %d %d %d\n", box(), box.as<int>(), Box<int>::Inner().value, box.count, box < larger);
    printf("%d %d %d %d\n", chooser(1)(4), !nowhere<int>, small<2>, twice(21));
    printf("%d %d\n", step545<int>, from_other_unit());
}
