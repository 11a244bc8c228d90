// Graphs that are built, asked about and changed: edges, memory, conditions, events and user objects.
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>

#define CHECK(call) \
    if (cudaError_t error = (call)) printf("line %d: %s\n", __LINE__, cudaGetErrorName(error)), exit(1)

__managed__ int log_;
static cudaStream_t stream;

__global__ void append(int digit) { log_ = log_ * 10 + digit; }
__global__ void append_from(const int *digit) { log_ = log_ * 10 + *digit; }
__global__ void set(cudaGraphConditionalHandle handle, unsigned value) { cudaGraphSetConditional(handle, value); }
__global__ void while_short(cudaGraphConditionalHandle handle) { cudaGraphSetConditional(handle, log_ < 1000); }

template <class Argument>
cudaGraphNode_t add(cudaGraph_t graph, cudaGraphNode_t after, void (*kernel)(Argument), Argument argument) {
    cudaGraphNode_t node;
    void *arguments[] = {&argument};
    cudaKernelNodeParams parameters = {(void *)kernel, 1, 1, 0, arguments};
    CHECK(cudaGraphAddKernelNode(&node, graph, &after, after != nullptr, &parameters));
    return node;
}

static cudaGraph_t create() {
    cudaGraph_t graph;
    CHECK(cudaGraphCreate(&graph, 0));
    return graph;
}

static cudaGraphExec_t instantiate(cudaGraph_t graph) {
    cudaGraphExec_t executable;
    CHECK(cudaGraphInstantiate(&executable, graph));
    return executable;
}

static void run(const char *what, cudaGraphExec_t executable) {
    log_ = 0;
    CHECK(cudaGraphLaunch(executable, stream));
    CHECK(cudaStreamSynchronize(stream));
    printf("%s: %d\n", what, log_);
}

static void edges_and_updates() {
    cudaGraph_t graph = create(), clone, child = create();
    cudaGraphNode_t a = add(graph, nullptr, append, 1), b = add(graph, a, append, 2), c = add(graph, b, append, 3), found;
    cudaGraphExec_t executable = instantiate(graph);
    run("chain", executable);
    CHECK(cudaGraphNodeSetEnabled(executable, b, 0));
    run("disabled", executable);

    cudaKernelNodeParams parameters;
    CHECK(cudaGraphKernelNodeGetParams(c, &parameters));
    printf("parameters: %d %d\n", parameters.func == (void *)append, *(int *)parameters.kernelParams[0]);
    CHECK(cudaGraphExecKernelNodeSetParams(executable, a, &parameters));
    run("set", executable);

    CHECK(cudaGraphClone(&clone, graph));
    CHECK(cudaGraphNodeFindInClone(&found, b, clone));
    CHECK(cudaGraphDestroyNode(found));
    size_t roots, edges;
    CHECK(cudaGraphGetRootNodes(clone, nullptr, &roots));
    CHECK(cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges));
    cudaGraphExecUpdateResultInfo result;
    cudaError_t error = cudaGraphExecUpdate(executable, clone, &result);
    printf("%zu roots, %zu edges, %s %d\n", roots, edges, cudaGetErrorName(error), result.result);

    CHECK(cudaGraphRemoveDependencies(graph, &b, &c, nullptr, 1));
    CHECK(cudaGraphAddDependencies(graph, &c, &a, nullptr, 1));
    CHECK(cudaGraphAddChildGraphNode(&found, graph, &b, 1, child));
    CHECK(cudaGraphChildGraphNodeGetGraph(found, &child));
    add(child, nullptr, append, 4);
    run("reordered", instantiate(graph));
    CHECK(cudaGraphAddDependencies(graph, &b, &c, nullptr, 1));
    printf("cycle: %s\n", cudaGetErrorName(cudaGraphInstantiate(&executable, graph)));
}

static cudaGraph_t *add_conditional(cudaGraph_t graph, cudaGraphNode_t *last, cudaGraphConditionalHandle handle,
                                    cudaGraphConditionalNodeType type, unsigned size) {
    cudaGraphNodeParams parameters = {cudaGraphNodeTypeConditional};
    parameters.conditional = {handle, type, size};
    cudaGraphNode_t before = *last;
    CHECK(cudaGraphAddNode(last, graph, &before, nullptr, 1, &parameters));
    return parameters.conditional.phGraph_out;
}

static void conditions() {
    cudaGraph_t graph = create(), *bodies;
    cudaGraphConditionalHandle branch, choice, loop;
    CHECK(cudaGraphConditionalHandleCreate(&branch, graph, 0, cudaGraphCondAssignDefault));
    CHECK(cudaGraphConditionalHandleCreate(&choice, graph));
    CHECK(cudaGraphConditionalHandleCreate(&loop, graph, 1, cudaGraphCondAssignDefault));

    // A capture goes on after what is added by hand.
    cudaStreamCaptureStatus status;
    const cudaGraphNode_t *tail;
    size_t count;
    CHECK(cudaStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, cudaStreamCaptureModeGlobal));
    set<<<1, 1, 0, stream>>>(choice, 2);
    CHECK(cudaStreamGetCaptureInfo(stream, &status, nullptr, nullptr, &tail, nullptr, &count));
    cudaGraphNode_t last = tail[count - 1];
    bodies = add_conditional(graph, &last, branch, cudaGraphCondTypeIf, 2);
    for (int i = 0; i < 2; i++) add(bodies[i], nullptr, append, 1 + i);
    bodies = add_conditional(graph, &last, choice, cudaGraphCondTypeSwitch, 3);
    for (int i = 0; i < 3; i++) add(bodies[i], nullptr, append, 3 + i);
    bodies = add_conditional(graph, &last, loop, cudaGraphCondTypeWhile, 1);
    add(bodies[0], add(bodies[0], nullptr, append, 6), while_short, loop);
    CHECK(cudaStreamUpdateCaptureDependencies(stream, &last, nullptr, 1, cudaStreamSetCaptureDependencies));
    append<<<1, 1, 0, stream>>>(7);
    CHECK(cudaStreamEndCapture(stream, &graph));
    cudaGraphExec_t executable = instantiate(graph);
    run("conditions", executable);
    run("again", executable);
}

static void memory_and_events() {
    static int digit = 8;
    cudaGraph_t graph = create();
    cudaGraphNode_t allocation, copy, record, release;
    cudaMemAllocNodeParams memory = {{cudaMemAllocationTypePinned, cudaMemHandleTypeNone, {cudaMemLocationTypeDevice, 0}}};
    memory.bytesize = sizeof digit;
    CHECK(cudaGraphAddMemAllocNode(&allocation, graph, nullptr, 0, &memory));
    CHECK(cudaGraphAddMemcpyNode1D(&copy, graph, &allocation, 1, memory.dptr, &digit, sizeof digit, cudaMemcpyHostToDevice));
    cudaGraphNode_t use = add(graph, copy, append_from, (const int *)memory.dptr);
    cudaEvent_t event;
    CHECK(cudaEventCreate(&event));
    CHECK(cudaGraphAddEventRecordNode(&record, graph, &use, 1, event));
    CHECK(cudaGraphAddMemFreeNode(&release, graph, &record, 1, memory.dptr));
    cudaMemcpy3DParms given;
    CHECK(cudaGraphMemcpyNodeGetParams(copy, &given));
    printf("copy: %d %zu %d\n", given.dstPtr.ptr == memory.dptr, given.extent.width, given.kind);

    static std::atomic<bool> is_destroyed;
    cudaUserObject_t object;
    CHECK(cudaUserObjectCreate(&object, &digit, [](void *) { is_destroyed = true; }, 1, cudaUserObjectNoDestructorSync));
    CHECK(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
    cudaGraphExec_t executable = instantiate(graph);
    CHECK(cudaGraphDestroy(graph));
    run("memory", executable);
    digit = 9;
    CHECK(cudaGraphLaunch(executable, stream));
    CHECK(cudaEventSynchronize(event));
    printf("after the event: %d; destroyed: %d\n", log_, is_destroyed.load());
    CHECK(cudaStreamSynchronize(stream));
    CHECK(cudaGraphExecDestroy(executable));
    while (!is_destroyed) std::this_thread::yield();
}

static void pools_and_batches() {
    cudaMemPoolProps shape = {cudaMemAllocationTypePinned, cudaMemHandleTypeNone, {cudaMemLocationTypeDevice, 0}};
    cudaMemPool_t pool;
    CHECK(cudaMemPoolCreate(&pool, &shape));
    CHECK(cudaDeviceSetMemPool(0, pool));
    int *digits;
    CHECK(cudaMallocAsync(&digits, 1024, stream));
    static const int first = 4, second = 2;
    void *to[] = {digits, digits + 1};
    const void *from[] = {&first, &second};
    size_t sizes[] = {4, 4}, start = 0;
    cudaMemcpyAttributes attributes = {cudaMemcpySrcAccessOrderStream};
    CHECK(cudaMemcpyBatchAsync(to, from, sizes, 2, &attributes, &start, 1, stream));
    log_ = 0;
    for (int i = 0; i < 2; i++) append_from<<<1, 1, 0, stream>>>(digits + i);
    CHECK(cudaFreeAsync(digits, stream));
    CHECK(cudaStreamSynchronize(stream));
    unsigned long long used, peak;
    CHECK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used));
    CHECK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &peak));
    printf("batch: %d; the pool uses %llu, and used %llu\n", log_, used, peak);
    CHECK(cudaMemPoolDestroy(pool));
    CHECK(cudaDeviceGetMemPool(&pool, 0));
    printf("default pool: %s\n", cudaGetErrorName(cudaMemPoolDestroy(pool)));
}

int main() {
    CHECK(cudaStreamCreate(&stream));
    edges_and_updates();
    conditions();
    memory_and_events();
    pools_and_batches();
    CHECK(cudaDeviceReset());
}
