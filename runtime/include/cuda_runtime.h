/* The whole runtime API, and in CUDA code the device library. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "cuda_runtime_api.h"
#include "driver_functions.h"
#include "library_types.h"
#include "vector_functions.h"

#if defined(__cplusplus) && __cplusplus >= 201103L
#include "channel_descriptor.h"
#endif

#ifdef __cplusplus
#include "minicc/overloads.h"
#endif

#ifdef __CUDACC__
#include <minicc/device/all.h>

#include <minicc/surfaces.h>
#include <minicc/texture_references.h>
#include <minicc/textures.h>
#endif

#endif
