#pragma once

// The build reads this line.
#define MINICC_VERSION "0.2.0"

// The release of CUDA whose language and command line minicc follows.
enum { CUDA_VERSION_MAJOR = 13, CUDA_VERSION_MINOR = 0 };
