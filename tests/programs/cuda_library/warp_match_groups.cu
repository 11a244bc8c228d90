// __match_any_sync, __reduce_*_sync, shuffles under partial masks and __syncthreads_count/and/or: a group-by aggregate.
// flags: -arch=sm_80
// flags: -arch=sm_80 -O2
#include <array>
#include <cstdio>
#include <vector>

constexpr int kKeys = 7, kRows = 1003, kBlock = 128, kGrid = (kRows + kBlock - 1) / kBlock;

struct Row { int key, value; };
struct Group { int sum, count, largest, updates; };
struct Census { int odd, all_valid, any_rare; };

__global__ void group_by(const Row *rows, int n, Group *groups, int *neighbour, Census *census)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x & 31;
    const bool valid = i < n;
    const Row row = valid ? rows[i] : Row{0, 0};
    const unsigned present = __ballot_sync(0xffffffffu, valid);
    if (valid) {
        // Lanes with the same key combine their values; one of them touches memory.
        unsigned peers = __match_any_sync(present, row.key);
        int sum = __reduce_add_sync(peers, row.value);
        int largest = __reduce_max_sync(peers, row.value);
        if (lane == __ffs(peers) - 1) {
            Group &g = groups[row.key];
            atomicAdd(&g.sum, sum);
            atomicAdd(&g.count, __popc(peers));
            atomicMax(&g.largest, largest);
            atomicAdd(&g.updates, 1);
        }
        // The two sides of a branch each shuffle under their own mask.
        unsigned negative = __ballot_sync(present, row.value < 0);
        if (row.value < 0) {
            neighbour[i] = __shfl_sync(negative, row.value, 31 - __clz(negative));
        } else {
            unsigned others = present & ~negative;
            neighbour[i] = __shfl_sync(others, row.value, __ffs(others) - 1) + __reduce_min_sync(others, row.value);
        }
    }
    Census c;
    c.odd = __syncthreads_count(row.value & 1);
    c.all_valid = __syncthreads_and(valid) != 0;
    c.any_rare = __syncthreads_or(row.value > 148) != 0;
    if (threadIdx.x == blockDim.x - 1) census[blockIdx.x] = c;
}

template <typename Container>
auto *to_device(const Container &c)
{
    typename Container::value_type *d;
    cudaMalloc(&d, c.size() * sizeof *d);
    cudaMemcpy(d, c.data(), c.size() * sizeof *d, cudaMemcpyHostToDevice);
    return d;
}

template <typename Container>
void take_back(Container &c, typename Container::value_type *d)
{
    cudaMemcpy(c.data(), d, c.size() * sizeof *d, cudaMemcpyDeviceToHost);
    cudaFree(d);
}

int main()
{
    std::vector<Row> rows(kRows);
    unsigned seed = 606;
    for (Row &r : rows) {
        seed = seed * 214013u + 2531011u;
        r = {int(seed >> 24) % kKeys, int(seed >> 8 & 0xffff) % 250 - 100};
    }
    std::array<Group, kKeys> groups{};
    std::array<Census, kGrid> census{};
    std::vector<int> neighbour(kRows);
    auto *d_rows = to_device(rows);
    auto *d_groups = to_device(groups);
    auto *d_census = to_device(census);
    auto *d_neighbour = to_device(neighbour);
    group_by<<<kGrid, kBlock>>>(d_rows, kRows, d_groups, d_neighbour, d_census);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    take_back(groups, d_groups);
    take_back(census, d_census);
    take_back(neighbour, d_neighbour);
    cudaFree(d_rows);

    for (int k = 0; k < kKeys; k++)
        printf("key %d: sum %d count %d largest %d updates %d\n", k, groups[k].sum, groups[k].count, groups[k].largest, groups[k].updates);
    for (const Census &c : census) printf("block: odd %d all valid %d any rare %d\n", c.odd, c.all_valid, c.any_rare);
    unsigned hash = 0;
    for (int v : neighbour) hash = hash * 37 + v;
    printf("neighbours %d %d %d hash h%08x\n", neighbour[0], neighbour[500], neighbour.back(), hash);
    return 0;
}
