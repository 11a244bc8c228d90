// flags: -std=c++20
#include <coroutine>

struct Task {
    struct promise_type {
        Task get_return_object();
        std::suspend_never initial_suspend();
        std::suspend_never final_suspend() noexcept;
        void return_void();
        void unhandled_exception();
    };
};
struct Throwing {
    struct promise_type : Task::promise_type {
        Throwing get_return_object();
        std::suspend_never final_suspend();
    };
};
struct Odd : std::suspend_always {
    int await_suspend(std::coroutine_handle<>);
};

int plain() { co_return 1; }           // expected-error {{has no class 'promise_type'}}
auto deduced() { co_return; }          // expected-error {{in a function with a deduced return type}}
Task variadic(...) { co_return; }      // expected-error {{in a function with an ellipsis}}
Throwing throwing() { co_return; }     // expected-error {{must be noexcept}}
__device__ Task on_device() { co_return; } // expected-error {{cannot use 'co_return' in __device__ function}}
struct Built {
    Built() { co_return; } // expected-error {{in a constructor}}
};

Task mistakes(int length) {
    if (length) return {};                        // expected-error {{'return' cannot be used in a coroutine}}
    co_await 1;                                   // expected-error {{'int' cannot be awaited}}
    co_await Odd();                               // expected-error {{must return 'void', 'bool' or a coroutine handle}}
    co_yield 1;                                   // expected-error {{no member function named 'yield_value'}}
    (void)sizeof(co_await std::suspend_never());  // expected-error {{in an unevaluated operand}}
    try {
    } catch (...) {
        co_await std::suspend_never(); // expected-error {{in the handler of a try block}}
    }
    co_return 1; // expected-error {{no member function named 'return_value'}}
}
