// Device printf promotes narrow arguments and aligns each one by its own size, in any order of widths.
// flags:
// flags: -O2
#include <cstdio>

enum Colour : unsigned char { green = 200 };

__global__ void speak(char letter, signed char tiny, short brief, float real, long long wide) {
  unsigned short large = 65000 + brief;
  const char *word = brief < 0 ? "below" : "above";
  printf("no arguments\n");
  printf("%c %f %c\n", letter, real, letter + 1);
  printf("%.2f %d %.2f\n", real, tiny, real * 2);
  printf("%.2f %d %d %.2f\n", real, tiny, brief, real * 4);
  printf("%.2f %d %d %d %.2f\n", real, tiny, brief, large, real * 8);
  printf("%d %lld %d %s %d %llx\n", tiny, wide, brief < 0, word, green,
         (unsigned long long)wide);
  printf("[%6d] [%-6d] [%08.3f] [%+d] [%e] 100%%\n", brief, tiny, real, large, real / 1024);
}

int main() {
  speak<<<1, 1>>>('q', -100, -1234, 2.75f, 0x123456789aLL);
  return cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess;
}
