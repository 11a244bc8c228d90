// What library.cpp and user.cpp share. Each is built by another compiler.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

struct Empty {};
struct Small : Empty {
    float x;
    int y;
};

// It must be passed by address, or `self` goes stale.
struct Tracked {
    Tracked() = default;
    Tracked(const Tracked &other) : value(other.value + 1) {}
    const Tracked *self = this;
    int value = 0;
};

struct Animal {
    explicit Animal(std::string name);
    virtual ~Animal();
    virtual std::string describe() const;
    virtual Animal *clone() const = 0;
    std::string name;
};

struct Swimmer : virtual Animal {
    Swimmer();
    std::string describe() const override;
    std::string first_seen;
};

struct Flyer : virtual Animal {
    Flyer();
    virtual int wings() const;
};

struct Duck : Swimmer, Flyer {
    Duck();
    Duck *clone() const override;
    int wings() const override;
};

struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <class T> struct Counter {
    static int next() {
        static int count;
        return ++count;
    }
    T twice(T value);
};
extern template struct Counter<long>;

inline int shared_number = Counter<char>::next();
extern thread_local std::string per_thread;

Small add(Empty, Small left, Small right);
Tracked pass(Tracked tracked);
std::vector<std::string> split(const std::string &text, char separator);
std::string interview(const Animal &animal, int (Flyer::*question)() const);
int count_in_library();
void refuse();
std::string catch_from(void (*thrower)());
