// Three-element vectors are packed and two- and four-element ones over-aligned, in structs and parameters.
// flags:
// flags: -O2
#include <cstddef>
#include <cstdio>

struct Particle {
  char tag;
  float3 position;
  uchar3 colour;
  float2 spin;
  short3 cell;
  int4 links;
};

template <class T> __host__ __device__ int shape() { return sizeof(T) * 100 + alignof(T); }

constexpr int fields = 11;

__host__ __device__ void describe(int *out, char lead, const Particle &p, short3 step, double2 gain,
                                  const float3 *points) {
  out[0] = shape<uchar3>();
  out[1] = shape<short3>();
  out[2] = shape<float3>();
  out[3] = shape<double3>();
  out[4] = shape<float2>();
  out[5] = shape<Particle>();
  out[6] = offsetof(Particle, colour);
  out[7] = offsetof(Particle, links);
  out[8] = lead + p.tag + p.colour.z + p.cell.z * step.z + p.links.w;
  out[9] = int((p.position.z + p.spin.y) * gain.y);
  out[10] = int(points[1].x * 100 + points[2].z);
}

__global__ void on_device(int *out, char lead, Particle p, short3 step, double2 gain,
                          const float3 *points) {
  describe(out, lead, p, step, gain, points);
}

static void show(const char *side, const int *values) {
  printf("%s:", side);
  for (int i = 0; i < fields; i++)
    printf(" %d", values[i]);
  printf("\n");
}

int main() {
  Particle p = {1, {2, 3, 4}, {5, 6, 7}, {8, 9}, {10, 11, 12}, {13, 14, 15, 16}};
  float3 points[3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}, *device_points;
  int *out, seen[fields] = {};
  cudaMalloc(&out, sizeof seen);
  cudaMalloc(&device_points, sizeof points);
  cudaMemcpy(device_points, points, sizeof points, cudaMemcpyHostToDevice);
  on_device<<<1, 1>>>(out, 20, p, make_short3(1, 2, 100), make_double2(0.5, 3), device_points);
  cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost);
  show("device", seen);
  describe(seen, 20, p, make_short3(1, 2, 100), make_double2(0.5, 3), points);
  show("host", seen);
  return cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess;
}
