#include "classes.h"

#include <cstdio>
#include <memory>

#define CHECK(condition) ((condition) || std::puts(#condition))

struct Decoy : std::string, Duck {
    Decoy() : Animal("decoy") {}
    int wings() const override { return 3; }
};

int main() {
    Small sum = add({}, {{}, 1.5F, 2}, {{}, 2.5F, 3});
    CHECK(sum.x == 4 && sum.y == 5);
    Tracked tracked = pass(Tracked());
    CHECK(tracked.self == &tracked && tracked.value == 11);
    CHECK(split("a,long enough to be on the heap,", ',') ==
          (std::vector<std::string>{"a", "long enough to be on the heap", ""}));
    Decoy decoy;
    CHECK(decoy.first_seen == "decoy swims");
    CHECK(interview(decoy, &Flyer::wings) == "decoy swims 3");
    std::unique_ptr<Animal> copy(static_cast<Flyer &>(decoy).clone());
    CHECK(interview(*copy, &Flyer::wings) == "decoy swims 2" && typeid(*copy) == typeid(Duck));
    CHECK(Counter<int>::next() == 1 && count_in_library() == 2 && Counter<long>().twice(4) == 8);
    CHECK(per_thread == "ready");
    CHECK(catch_from([] { throw Decoy(); }) == "decoy");
    try {
        refuse();
    } catch (const Refusal &refusal) {
        if (refusal.what() == std::string("no")) std::puts("agreed");
    }
}
