#undef CUDA_API_PER_THREAD_DEFAULT_STREAM
#include <cuda_runtime.h>

cudaError_t capture_legacy_stream() { return cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal); }
