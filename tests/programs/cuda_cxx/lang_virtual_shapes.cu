// Virtual functions, multiple and virtual inheritance on objects made with device new and kept between kernels.
// flags:
// flags: -O2
#include <stdio.h>

__device__ int destroyed[4];

struct Entity {
    int id;
    __device__ explicit Entity(int id) : id(id) {}
    __device__ virtual ~Entity() { atomicAdd(&destroyed[0], 1); }
    __device__ virtual int kind() const = 0;
};

struct Shape : virtual Entity {
    int cx, cy;
    __device__ Shape(int cx, int cy) : Entity(-1), cx(cx), cy(cy) {}
    __device__ ~Shape() override { atomicAdd(&destroyed[1], 1); }
    __device__ bool covers(int x, int y) const { return inside(x - cx, y - cy); }

private:
    __device__ virtual bool inside(int dx, int dy) const = 0;
};

struct Paint : virtual Entity {
    short tone;
    __device__ explicit Paint(short tone) : Entity(-2), tone(tone) {}
    __device__ ~Paint() override { atomicAdd(&destroyed[2], 1); }
    __device__ virtual int shade(int, int) const { return tone + id; }
};

struct Disc : Shape, Paint {
    int radius;
    __device__ Disc(int id, int x, int y, int r) : Entity(id), Shape(x, y), Paint(40), radius(r) {}
    __device__ int kind() const override { return 1; }
    __device__ bool inside(int dx, int dy) const override { return dx * dx + dy * dy <= radius * radius; }
};

struct Ring final : Disc {
    __device__ Ring(int id, int x, int y, int r) : Entity(id), Disc(0, x, y, r) {}
    __device__ ~Ring() override { atomicAdd(&destroyed[3], id); }
    __device__ int kind() const override { return 2; }
    __device__ bool inside(int dx, int dy) const override {
        return Disc::inside(dx, dy) && !Disc::inside(2 * dx, 2 * dy);
    }
    __device__ int shade(int x, int y) const override { return Paint::shade(x, y) + abs(x - cx); }
};

struct Checker : Paint, Shape {
    int half;
    __device__ Checker(int id, int x, int y, int h) : Entity(id), Paint(100), Shape(x, y), half(h) {}
    __device__ int kind() const override { return 3; }
    __device__ bool inside(int dx, int dy) const override { return abs(dx) <= half && abs(dy) <= half; }
    __device__ int shade(int x, int y) const override { return ((x ^ y) & 2) ? tone : half + id; }
};

struct Slot { Shape *shape; Paint *paint; };

template <class T> __device__ Slot make(int i) {
    T *object = new T(i + 1, (i * 23 + 9) % 64, (i * 41 + 7) % 64, 4 + i % 7);
    return {object, object};
}

__global__ void create(Slot *slots) {
    int i = threadIdx.x;
    slots[i] = i % 3 == 0 ? make<Disc>(i) : i % 3 == 1 ? make<Ring>(i) : make<Checker>(i);
}

__global__ void draw(const Slot *slots, int count, int *image, int *hits) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int colour = 0;
    for (int i = 0; i < count; i++) {
        if (!slots[i].shape->covers(x, y)) continue;
        const Entity &entity = *slots[i].paint;
        colour = (colour + slots[i].paint->shade(x, y)) / 2 + slots[i].shape->id;
        atomicAdd(&hits[entity.kind()], 1);
    }
    image[y * 64 + x] = colour;
}

__global__ void destroy(Slot *slots) {
    int i = threadIdx.x;
    if (i % 4 == 0) delete slots[i].shape;
    else if (i % 4 == 1) delete static_cast<Entity *>(slots[i].shape);
    else delete slots[i].paint;
}

int main() {
    const int count = 20;
    Slot *slots;
    int *d_image, *d_hits;
    cudaMalloc(&slots, count * sizeof(Slot));
    cudaMalloc(&d_image, 64 * 64 * sizeof(int));
    cudaMalloc(&d_hits, 4 * sizeof(int));
    cudaMemset(d_hits, 0, 4 * sizeof(int));
    create<<<1, count>>>(slots);
    draw<<<dim3(4, 8), dim3(16, 8)>>>(slots, count, d_image, d_hits);
    destroy<<<1, count>>>(slots);

    static int image[64][64];
    int hits[4], gone[4];
    cudaMemcpy(image, d_image, sizeof image, cudaMemcpyDeviceToHost);
    cudaMemcpy(hits, d_hits, sizeof hits, cudaMemcpyDeviceToHost);
    cudaMemcpyFromSymbol(gone, destroyed, sizeof gone);
    for (int band = 0; band < 8; band++) {
        long sum = 0;
        for (int y = band * 8; y < band * 8 + 8; y++)
            for (int x = 0; x < 64; x++) sum += image[y][x] * (x + 1);
        printf("band %d: %ld\n", band, sum);
    }
    printf("pixels: disc %d ring %d checker %d\n", hits[1], hits[2], hits[3]);
    printf("destroyed: entity %d shape %d paint %d ring ids %d\n", gone[0], gone[1], gone[2], gone[3]);
    printf("sizes: %zu %zu %zu %zu\n", sizeof(Shape), sizeof(Paint), sizeof(Ring), sizeof(Checker));
    cudaFree(slots), cudaFree(d_image), cudaFree(d_hits);
    return cudaDeviceSynchronize() != cudaSuccess;
}
