// C's initialisers: brace elision, designators, ranges and overriding, with static and automatic storage.
// flags:
// flags: -O2
#include <stdio.h>
#include <wchar.h>

struct Point {
    int x, y;
};
struct Shape {
    char name[4];
    struct Point corners[2];
    union {
        int whole;
        struct {
            short low, high;
        };
    };
    unsigned : 2, flag : 3;
    int last;
};
struct Flexible {
    int count;
    short items[];
};

static void dump(const char *title, const void *object, size_t size) {
    printf("%s:", title);
    for (size_t i = 0; i < size / sizeof(short); i++) printf(" %x", ((const unsigned short *)object)[i]);
    puts("");
}

static void show(const struct Shape *s) {
    printf("%.4s %d %d %d %d %x %d %d\n", s->name, s->corners[0].x, s->corners[0].y, s->corners[1].x,
           s->corners[1].y, s->whole, s->flag, s->last);
}

#define SHAPES                                                                           \
    {                                                                                    \
        {"four", 1, 2, 3, 4, 5, 6, 7},                                                   \
        {.corners[0].y = 2, 3, 4, 5, .name = {'a', 'b'}},                                \
        {.high = 1, 2, 3, .low = 4},                                                     \
        {.name = "abc", .name[1] = 'X', .corners = {{1, 2}, {3, 4}}, .corners[1].x = 9}, \
        [5].corners[1] = {8},                                                            \
        {6},                                                                             \
        1,                                                                               \
        [4] = {.corners[0 ... 1] = {5, 6}, .corners[0].x = 0, .last = {3}},              \
    }

static struct Shape fixed[] = SHAPES;
static struct Flexible flexible = {3, {4, 5, 6}};
static int sparse[] = {[6] = 1, [2] = 2, 3, [0 ... 1] = 7, [2] = 4};
static const char *words[][2] = {"a", "b", "c"};
static int *into = &sparse[2] + 1, *literal = (int[]){1, 2, 3};
static wchar_t wide[] = L"wi";

static int next(void) {
    static int count;
    return ++count;
}

int main(void) {
    struct Shape automatic[] = SHAPES;
    for (size_t i = 0; i < sizeof fixed / sizeof *fixed; i++) {
        show(&fixed[i]);
        show(&automatic[i]);
    }
    struct Point point = {next(), 2}, points[] = {point, 3, 4, (struct Point){.y = 6}};
    int once[4] = {[0 ... 2] = next()};
    dump("points", points, sizeof points);
    dump("once", once, sizeof once);
    dump("sparse", sparse, sizeof sparse);
    dump("wide", wide, sizeof wide);
    printf("%d %s %d %d %d\n", flexible.items[2], words[1][0], words[1][1] == NULL, *into, literal[2]);
}
