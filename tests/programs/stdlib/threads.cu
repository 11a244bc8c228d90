// Threads, locks, futures and atomics, and exceptions that cross between threads.
#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <exception>
#include <future>
#include <mutex>
#include <shared_mutex>
#include <stdexcept>
#include <system_error>
#include <thread>
#include <vector>

using namespace std::chrono_literals;

struct Account {
    std::mutex mutex;
    long balance = 0;
    void deposit(long amount, std::atomic<int> &operations) {
        for (int i = 0; i < 1000; i++) {
            std::lock_guard lock(mutex);
            balance += amount;
            operations.fetch_add(1, std::memory_order_relaxed);
        }
    }
};

static void locks() {
    Account account, other;
    std::atomic<int> operations{0};
    std::vector<std::thread> workers;
    for (long i = 1; i <= 4; i++) workers.emplace_back(&Account::deposit, &account, i, std::ref(operations));
    for (auto &worker : workers) worker.join();
    std::scoped_lock both(account.mutex, other.mutex);
    std::shared_mutex table;
    std::shared_lock reader(table);
    std::once_flag once;
    for (int i = 0; i < 2; i++) std::call_once(once, [&](int bonus) { account.balance += bonus; }, 5);
    std::printf("%ld %d %d\n", account.balance, operations.load(), reader.owns_lock());
}

static void signals() {
    std::mutex mutex;
    std::condition_variable changed;
    int turn = 0;
    std::thread partner([&] {
        std::this_thread::sleep_for(1ms);
        std::unique_lock lock(mutex);
        turn = 1;
        changed.notify_one();
    });
    std::unique_lock lock(mutex);
    bool arrived = changed.wait_for(lock, 60s, [&] { return turn == 1; });
    lock.unlock();
    partner.join();
    struct Pair {
        int low, high;
    };
    std::atomic<Pair> pair({1, 2});
    Pair expected{1, 2};
    bool swapped = pair.compare_exchange_strong(expected, {3, 4});
    std::atomic_flag flag = ATOMIC_FLAG_INIT;
    std::printf("%d %d %d %d\n", arrived, swapped, pair.load().high, flag.test_and_set());
}

static void futures() {
    std::promise<std::string> promise;
    std::shared_future<std::string> word = promise.get_future();
    auto length = std::async(std::launch::async, [word](int extra) { return word.get().size() + extra; }, 10);
    promise.set_value("four");
    std::packaged_task<void()> task([] {
        try {
            throw std::system_error(std::make_error_code(std::errc::invalid_argument), "inner");
        } catch (...) {
            std::throw_with_nested(std::runtime_error("outer"));
        }
    });
    auto failure = task.get_future();
    std::thread(std::move(task)).join();
    try {
        failure.get();
    } catch (const std::exception &outer) {
        try {
            std::rethrow_if_nested(outer);
        } catch (const std::system_error &inner) {
            std::printf("%zu %s, %s %d\n", length.get(), outer.what(), inner.what(),
                        inner.code() == std::errc::invalid_argument);
        }
    }
}

int main() {
    locks();
    signals();
    futures();
}
