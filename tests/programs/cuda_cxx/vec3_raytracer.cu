// A ray tracer with vec3 operator overloading; the image goes through fstream and is reported with iomanip.
// flags:
// flags: -O2
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <limits>
#include <string>
#include <unistd.h>
#include <vector>

struct vec3 {
    float e[3];
    vec3() = default;
    __host__ __device__ constexpr vec3(float x, float y, float z) : e{x, y, z} {}
    __host__ __device__ float operator[](int i) const { return e[i]; }
    __host__ __device__ vec3 operator-() const { return {-e[0], -e[1], -e[2]}; }
    __host__ __device__ vec3 &operator+=(const vec3 &v) { for (int i = 0; i < 3; ++i) e[i] += v[i]; return *this; }
    __host__ __device__ vec3 &operator*=(float t) { for (float &c : e) c *= t; return *this; }
};
__host__ __device__ inline vec3 operator+(vec3 a, const vec3 &b) { return a += b; }
__host__ __device__ inline vec3 operator-(const vec3 &a, const vec3 &b) { return a + -b; }
__host__ __device__ inline vec3 operator*(float t, vec3 v) { return v *= t; }
__host__ __device__ inline vec3 operator*(const vec3 &a, const vec3 &b) { return {a[0] * b[0], a[1] * b[1], a[2] * b[2]}; }
__host__ __device__ inline float dot(const vec3 &a, const vec3 &b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
__host__ __device__ inline vec3 unit(const vec3 &v) { return (1 / std::sqrt(dot(v, v))) * v; }
std::ostream &operator<<(std::ostream &os, const vec3 &v) { return os << v[0] << ' ' << v[1] << ' ' << v[2]; }
std::istream &operator>>(std::istream &is, vec3 &v) { return is >> v.e[0] >> v.e[1] >> v.e[2]; }

constexpr float no_hit = std::numeric_limits<float>::max();

struct Ray {
    vec3 origin, direction;
    __device__ vec3 operator()(float t) const { return origin + t * direction; }
};

struct Sphere {
    vec3 centre;
    float radius;
    vec3 colour;
    __device__ float hit(const Ray &r) const {
        vec3 oc = r.origin - centre;
        float b = dot(oc, r.direction), d = b * b - dot(oc, oc) + radius * radius;
        return d > 0 ? -b - std::sqrt(d) : no_hit;
    }
};

__global__ void render(vec3 *image, int width, int height, const Sphere *spheres, int count, vec3 light) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    Ray ray{{0, 0, 0}, unit({(x - width / 2 + 0.5f) / height, (height / 2 - y - 0.5f) / height, -1})};
    float t = 0.5f * (ray.direction[1] + 1), nearest = no_hit;
    vec3 colour = (1 - t) * vec3(1, 1, 1) + t * vec3(0.5f, 0.7f, 1);
    const vec3 sky = colour;
    for (const Sphere *s = spheres; s != spheres + count; ++s) {
        if (float d = s->hit(ray); d < nearest) {
            nearest = d;
            vec3 normal = unit(ray(d) - s->centre);
            float diffuse = std::fmax(dot(normal, light), 0.0f);
            float rim = std::pow(1 - std::abs(dot(normal, ray.direction)), 2.0f);
            colour = (1 - rim) * ((0.2f + 0.8f * diffuse) * s->colour * sky) + rim * sky;
        }
    }
    image[y * width + x] = colour;
}

int main() {
    const int width = 96, height = 60;
    const std::vector<Sphere> scene = {{{-1.5f, 0.1f, -4}, 0.7f, {0.9f, 0.2f, 0.2f}},
                                       {{0.1f, -0.2f, -5}, 0.9f, {0.2f, 0.8f, 0.3f}},
                                       {{1.6f, 0.5f, -3.5f}, 0.6f, {0.3f, 0.3f, 0.9f}}};
    Sphere *d_scene;
    vec3 *d_image;
    std::vector<vec3> image(width * height);
    cudaMalloc(&d_scene, scene.size() * sizeof(Sphere));
    cudaMalloc(&d_image, image.size() * sizeof(vec3));
    cudaMemcpy(d_scene, scene.data(), scene.size() * sizeof(Sphere), cudaMemcpyHostToDevice);
    render<<<dim3(6, 8), dim3(16, 8)>>>(d_image, width, height, d_scene, scene.size(), unit({1, 2, 2}));
    if (cudaMemcpy(image.data(), d_image, image.size() * sizeof(vec3), cudaMemcpyDeviceToHost)) return 1;
    cudaFree(d_scene);
    cudaFree(d_image);

    const char *directory = std::getenv("TMPDIR");
    std::string path = std::string(directory ? directory : P_tmpdir) + "/imageXXXXXX";
    int fd = mkstemp(path.data());
    if (fd < 0) return 1;
    close(fd);
    {
        std::ofstream out(path);
        out << "RGB " << width << ' ' << height << '\n' << std::scientific << std::setprecision(8);
        for (const vec3 &pixel : image) out << pixel << '\n';
    }
    std::ifstream in(path);
    std::string magic;
    int w = 0, h = 0;
    in >> magic >> w >> h;
    std::cout << magic << " image " << w << " by " << h << '\n' << std::setprecision(3); // a GPU fuses multiply and add
    for (int band = 0; band < h / 6; ++band) {
        vec3 mean(0, 0, 0), pixel;
        for (int i = 0; i < 6 * w && in >> pixel; ++i) mean += pixel;
        std::cout << "rows " << std::setw(2) << 6 * band << " mean " << (100.0f / (6 * w)) * mean << '\n';
    }
    std::cout << "end of file " << std::boolalpha << (in >> std::ws).eof() << std::endl;
    return std::remove(path.c_str());
}
