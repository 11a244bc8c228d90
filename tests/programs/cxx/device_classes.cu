// Virtual bases, thunks, member pointers and arrays from `new` do in a kernel what they do on the host.
// flags:
// flags: -O2 -g
#include <stdio.h>

#define BOTH __host__ __device__

struct Log {
    int count;
    int items[32];
    BOTH void add(int item) { items[count++] = item; }
};

struct Root {
    Log *log;
    BOTH explicit Root(Log *log) : log(log) {}
    BOTH virtual ~Root() { log->add(-1); }
    BOTH virtual int number() const = 0;
    BOTH virtual Root *self() { return this; }
    virtual void only_on_host() { puts("host"); }
};

struct Left : virtual Root {
    int left = 2;
    BOTH Left() : Root(nullptr) { log->add(static_cast<Root *>(this)->number()); }
    BOTH int number() const override { return left; }
};

struct Right : virtual Root {
    int right = 3;
    BOTH Right() : Root(nullptr) {}
    BOTH ~Right() override { log->add(-right); }
    BOTH int plain() const { return right; }
    BOTH virtual int scaled() const { return 0; }
};

struct Diamond : Left, Right {
    int own = 4;
    BOTH Diamond(Log *log = nullptr) : Root(log) {}
    BOTH int number() const override { return own; }
    BOTH int scaled() const override { return own * 10; }
    BOTH Diamond *self() override { return this; }
};

BOTH void exercise(Log *log, int two) {
    Root *root = new Diamond(log);
    log->add(root->number());
    log->add(root->self() == root);
    delete root;
    Diamond *pair = new Diamond[two]{log, log};
    int (Diamond::*methods[])() const = {&Right::plain, &Right::scaled};
    int Diamond::*member = &Right::right;
    pair[1].*member = 30;
    for (int i = 0; i < two; i++) log->add((pair[1].*methods[i])());
    delete[] pair;
}

__global__ void on_device(Log *log, int two) { exercise(log, two); }

static void print(const Log &log) {
    for (int i = 0; i < log.count; i++) printf("%d%c", log.items[i], i + 1 < log.count ? ' ' : '\n');
}

int main() {
    Log *logs;
    cudaMallocManaged(&logs, 2 * sizeof(Log));
    logs[0] = logs[1] = Log();
    exercise(logs, 2);
    on_device<<<1, 1>>>(logs + 1, 2);
    cudaDeviceSynchronize();
    print(logs[0]);
    print(logs[1]);
}
