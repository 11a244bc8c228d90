// Without -rdc, each file has its own copy of a device variable that a header defines.
#include "counter.h"

int advance_other(int amount);

int main() {
    for (int turn = 0; turn < 2; turn++) printf("%d %d\n", advance_by(10), advance_other(200));
}
