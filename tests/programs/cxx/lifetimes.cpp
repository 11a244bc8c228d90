// When objects begin and end: temporaries, jumps, results, and static and thread storage.
// flags:
// flags: -O2 -g
#include <new>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>

struct Noisy {
    int id;
    Noisy(int id = 0) : id(id) { printf(" +%d", id); }
    Noisy(const Noisy &other) : id(other.id + 100) { printf(" copy%d", other.id); }
    ~Noisy() { printf(" -%d", id); }
    explicit operator bool() const { return id % 2; }
};

Noisy global(1);
Noisy table[2][2] = {{2, 3}, {4}};
const Noisy &extended = Noisy(5);
__attribute__((init_priority(200))) Noisy early(6);
static int next_number() {
    static int count;
    return ++count;
}
template <int N> struct Holder {
    static inline int instance = next_number() * N;
};
thread_local Noisy per_thread(8);

static Noisy make(int id) { return Noisy(id); }

static Noisy named(int id) {
    Noisy result(id);
    Noisy other(id + 1);
    return result;
}

static int by_value(Noisy noisy) { return noisy.id; }

static void temporaries(bool yes) {
    printf(" [%d]", make(10).id);
    const Noisy &kept = yes ? make(11) : make(12);
    const int &member = make(13).id;
    if (yes && make(14)) printf(" odd");
    bool either = make(15) || make(16);
    struct Pair {
        const Noisy &reference;
        int number;
    } pair = {make(17), make(18).id};
    int passed = by_value(kept);
    Noisy result = named(20);
    printf(" [%d %d %d %d %d]", member, either, pair.number, passed, result.id);
}

static void jumps() {
    int turns = 0;
again:
    Noisy outer(30 + turns);
    for (int i = 1; Noisy condition = i; i += 2) {
        Noisy inner(40 + i);
        switch (Noisy(i).id) {
        case 1: continue;
        case 3: {
            Noisy deepest(50);
            if (!turns++) goto again;
            break;
        }
        default: goto done;
        }
    }
done:
    printf(" done");
}

static void *in_thread(void *) {
    thread_local Noisy local(per_thread.id + 1);
    per_thread.id = 80;
    return nullptr;
}

static int local_static(int id) {
    static Noisy once(id);
    return once.id;
}

struct alignas(128) Aligned {
    int value = 7;
    ~Aligned() { printf(" ~aligned"); }
};

struct Refusing : Noisy {
    static void *operator new(size_t) noexcept { return nullptr; }
};

static void allocations(int count) {
    auto rows = new Noisy[count][2]{{61, 62}};
    delete[] rows;
    Aligned *aligned = new Aligned[count];
    printf(" [%d %d]", (int)((uintptr_t)aligned % 128), aligned[1].value);
    delete[] aligned;
    int *zeros = new int[count + 2]{1, 2};
    char *text = new char[6]{"ab"};
    printf(" [%d %d %s %d %d]", zeros[1], zeros[3], text, text[5], new Refusing == nullptr);
    delete[] zeros;
    delete[] text;
    alignas(Noisy) char storage[sizeof(Noisy)];
    (new (storage) Noisy(63))->~Noisy();
}

int main() {
    for (bool yes = true;; yes = false) {
        puts("");
        temporaries(yes);
        if (!yes) break;
    }
    puts("");
    jumps();
    puts("");
    allocations(2);
    puts("");
    pthread_t thread;
    pthread_create(&thread, nullptr, in_thread, nullptr);
    pthread_join(thread, nullptr);
    int first = local_static(70);
    int second = local_static(71);
    printf(" [%d %d %d]\n", first, second, Holder<7>::instance);
}
