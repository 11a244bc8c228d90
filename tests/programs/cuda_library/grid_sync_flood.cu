// grid.sync() under cudaLaunchCooperativeKernel: breadth-first flood of a pitched volume moved with cudaMemcpy3D.
// flags:
// flags: -O2
#include <cooperative_groups.h>
#include <cstdio>
#include <cstdlib>

namespace cg = cooperative_groups;

#define CHECK(x) do { cudaError_t e_ = (x); if (e_ != cudaSuccess) { \
    std::fprintf(stderr, "%s: %s\n", #x, cudaGetErrorString(e_)); std::exit(1); } } while (0)

constexpr int W = 14, H = 9, D = 6, WALL = -2, OPEN = -1;

__device__ int frontier[W * H * D]; // cells reached at each distance

__device__ int &voxel(cudaPitchedPtr v, int x, int y, int z)
{
    return reinterpret_cast<int *>(static_cast<char *>(v.ptr) + (z * v.ysize + y) * v.pitch)[x];
}

__global__ void flood(cudaPitchedPtr from, cudaPitchedPtr to, int *levels)
{
    cg::grid_group grid = cg::this_grid();
    for (int level = 1;; ++level) {
        for (int i = grid.thread_rank(); i < W * H * D; i += grid.size()) {
            int x = i % W, y = i / W % H, z = i / (W * H), d = voxel(from, x, y, z);
            auto reached = [&](int a, int b, int c) {
                return a >= 0 && a < W && b >= 0 && b < H && c >= 0 && c < D && voxel(from, a, b, c) >= 0;
            };
            if (d == OPEN && (reached(x - 1, y, z) || reached(x + 1, y, z) || reached(x, y - 1, z) ||
                              reached(x, y + 1, z) || reached(x, y, z - 1) || reached(x, y, z + 1))) {
                d = level;
                atomicAdd(&frontier[level], 1);
            }
            voxel(to, x, y, z) = d;
        }
        grid.sync();
        if (frontier[level] == 0) { // nothing changed, so both volumes hold the result
            if (grid.thread_rank() == 0) *levels = level - 1;
            return;
        }
        cudaPitchedPtr t = from;
        from = to;
        to = t;
    }
}

int main()
{
    static int maze[D][H][W], sizes[W * H * D];
    unsigned seed = 77;
    for (auto &plane : maze)
        for (auto &line : plane)
            for (int &c : line) c = (seed = seed * 1103515245u + 12345u) >> 24 < 100 ? WALL : OPEN;
    maze[0][0][0] = 0;
    maze[0][0][1] = maze[0][1][0] = maze[1][0][0] = OPEN;

    cudaExtent extent = make_cudaExtent(W * sizeof(int), H, D);
    cudaPitchedPtr a, b, host = make_cudaPitchedPtr(maze, W * sizeof(int), W, H);
    int *d_levels, levels, supported;
    CHECK(cudaDeviceGetAttribute(&supported, cudaDevAttrCooperativeLaunch, 0));
    CHECK(cudaMalloc3D(&a, extent));
    CHECK(cudaMalloc3D(&b, extent));
    CHECK(cudaMalloc(&d_levels, sizeof(int)));
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = host;
    copy.dstPtr = a;
    copy.extent = extent;
    copy.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&copy));

    void *args[] = {&a, &b, &d_levels};
    CHECK(cudaLaunchCooperativeKernel((void *)flood, dim3(2), dim3(64), args));
    copy.srcPtr = b;
    copy.dstPtr = host;
    copy.kind = cudaMemcpyDeviceToHost;
    CHECK(cudaMemcpy3D(&copy));
    CHECK(cudaMemcpy(&levels, d_levels, sizeof(int), cudaMemcpyDeviceToHost));
    CHECK(cudaMemcpyFromSymbol(sizes, frontier, sizeof sizes));

    std::printf("cooperative launch %d, %d levels:", supported, levels);
    for (int l = 1; l <= levels; ++l) std::printf(" %d", sizes[l]);
    std::printf("\n");
    for (auto &line : maze[D - 1])
        for (int x = 0; x < W; ++x) std::printf("%3d%s", line[x], x == W - 1 ? "\n" : " ");
    cudaFree(a.ptr);
    cudaFree(b.ptr);
    cudaFree(d_levels);
    return 0;
}
