// What a coroutine builds and destroys, and when: on finishing, on being destroyed while suspended, and on throwing.
// flags: -std=c++20
// flags: -std=c++20 -O2
// flags: -std=c++20 -g
#include <coroutine>
#include <cstdio>
#include <cstdlib>

struct Noted {
    int id;
    Noted(int id) : id(id) { std::printf(" +%d", id); }
    Noted(Noted &&other) : id(other.id + 100) { std::printf(" +%d", id); }
    ~Noted() { std::printf(" -%d", id); }
};

template <class T> struct Generator {
    struct promise_type {
        T value{};
        int first = 0;
        promise_type() = default;
        promise_type(int first, ...) : first(first) {}
        Generator get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(T next) { return value = next, std::suspend_always(); }
        void return_void() { std::printf(" end"); }
        void unhandled_exception() { throw; }
        static void *operator new(std::size_t size) { return std::printf(" new"), std::malloc(size); }
        static void operator delete(void *frame, std::size_t) { std::printf(" delete"), std::free(frame); }
    };
    std::coroutine_handle<promise_type> handle;
    Generator(std::coroutine_handle<promise_type> handle) : handle(handle) {}
    Generator(const Generator &) = delete;
    ~Generator() { handle.destroy(); }
    bool next() { return handle.resume(), !handle.done(); }
    T value() { return handle.promise().value; }
};

struct Given : std::suspend_always {
    int value;
    int await_resume() { return value; }
};
Given operator co_await(const Noted &noted) { return {{}, noted.id}; }

Generator<int> steps(Noted parameter, int &shared) {
    Noted local(2);
    for (int values[] = {0, 1}, limit = 2; int i : values)
        if (i < limit) co_yield i + shared++;
    co_yield co_await Noted(3) + parameter.id;
    if (shared == 12) throw 5;
}

template <class T, class... Rest> Generator<T> each(int first, Rest... rest) {
    (co_yield rest, ...);
    try {
        co_yield first;
        throw first;
    } catch (int) {
        co_return;
    }
}

// Symmetric transfer needs no stack.
struct Task {
    struct promise_type {
        std::coroutine_handle<> waiting = std::noop_coroutine();
        long result;
        struct Final : std::suspend_always {
            auto await_suspend(std::coroutine_handle<promise_type> own) noexcept { return own.promise().waiting; }
        };
        std::coroutine_handle<promise_type> get_return_object() { return std::coroutine_handle<promise_type>::from_promise(*this); }
        std::suspend_always initial_suspend() { return {}; }
        Final final_suspend() noexcept { return {}; }
        void return_value(long value) { result = value; }
        void unhandled_exception() { result = -1; }
        Task &&await_transform(Task &&task) { return static_cast<Task &&>(task); }
        auto await_transform(int value) {
            struct Declining : std::suspend_always {
                int value;
                bool await_suspend(std::coroutine_handle<>) { return false; }
                int await_resume() { return 2 * value; }
            };
            return Declining{{}, value};
        }
    };
    std::coroutine_handle<promise_type> handle;
    Task(std::coroutine_handle<promise_type> handle) : handle(handle) {}
    ~Task() { handle.destroy(); }
    bool await_ready() { return false; }
    auto await_suspend(std::coroutine_handle<> waiting) { return handle.promise().waiting = waiting, handle; }
    long await_resume() { return handle.promise().result; }
};

struct Adder {
    int base;
    Task add(int value) const { co_return value == 3 ? throw value : base + co_await value; }
};
Task sum(int count) {
    long total = 0;
    const Adder adder{1};
    for (int i = 0; i < count; i++) total += co_await adder.add(i);
    co_return total;
}

// A result in a register, a frame that is gone when the caller gets it, and a failed allocation.
struct Eager {
    int code;
};
template <> struct std::coroutine_traits<Eager, bool> {
    struct promise_type {
        static void *operator new(std::size_t size, bool fails) noexcept { return fails ? nullptr : std::malloc(size); }
        static void operator delete(void *frame) { std::free(frame); }
        static Eager get_return_object_on_allocation_failure() { return {-1}; }
        Eager get_return_object() { return {7}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
};
volatile bool suspends;
[[gnu::noinline]] Eager eager(bool) {
    if (suspends) co_await std::suspend_always();
}

int main() {
    for (int turns = 0; turns <= 5; turns++) {
        int shared = 10;
        try {
            auto generator = steps(1, shared);
            for (int i = 0; i < turns && generator.next(); i++) std::printf(" =%d", generator.value());
        } catch (int thrown) {
            std::printf(" caught %d", thrown);
        }
        std::puts("");
    }
    for (auto generator = each<double>(9, 1.5, 'a'); generator.next();) std::printf(" %g/%d", generator.value(), generator.handle.promise().first);
    auto lambda = [scale = 3](int count) -> Generator<int> { while (count) co_yield scale * count--; };
    for (auto generator = lambda(2); generator.next();) std::printf(" %d", generator.value());
    Task task = sum(300000);
    task.handle.resume();
    std::printf("\n%ld %d %d\n", task.await_resume(), eager(false).code, eager(true).code);
}
