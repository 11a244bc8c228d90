#include "classes.h"

Animal::Animal(std::string name) : name(std::move(name)) {}
Animal::~Animal() = default;
std::string Animal::describe() const { return name; }
Swimmer::Swimmer() : Animal("swimmer"), first_seen(static_cast<Animal *>(this)->describe()) {}
std::string Swimmer::describe() const { return name + " swims"; }
Flyer::Flyer() : Animal("flyer") {}
int Flyer::wings() const { return 1; }
Duck::Duck() : Animal("duck") {}
Duck *Duck::clone() const { return new Duck(*this); }
int Duck::wings() const { return 2; }

template <class T> T Counter<T>::twice(T value) { return 2 * value; }
template struct Counter<long>;

thread_local std::string per_thread = "ready";

Small add(Empty, Small left, Small right) { return {{}, left.x + right.x, left.y + right.y}; }

Tracked pass(Tracked tracked) {
    tracked.value += tracked.self == &tracked ? 10 : 0;
    return tracked;
}

std::vector<std::string> split(const std::string &text, char separator) {
    std::vector<std::string> parts(1);
    for (char letter : text)
        letter == separator ? (void)parts.emplace_back() : parts.back().push_back(letter);
    return parts;
}

std::string interview(const Animal &animal, int (Flyer::*question)() const) {
    return animal.describe() + " " + std::to_string((dynamic_cast<const Flyer &>(animal).*question)());
}

int count_in_library() { return Counter<int>::next() * shared_number; }

void refuse() { throw Refusal("no"); }

std::string catch_from(void (*thrower)()) {
    try {
        thrower();
    } catch (const Flyer &flyer) {
        return flyer.name;
    }
    return "nothing";
}
