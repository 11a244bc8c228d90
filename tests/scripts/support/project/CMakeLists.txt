cmake_minimum_required(VERSION 3.20)
project(app LANGUAGES CXX CUDA)
find_package(CUDAToolkit REQUIRED)

add_library(kernels STATIC kernel.cu scale.cu)
target_compile_definitions(kernels PRIVATE FACTOR=3)
target_compile_features(kernels PRIVATE cuda_std_17)
set_target_properties(kernels PROPERTIES CUDA_ARCHITECTURES "75;90;120" CUDA_SEPARABLE_COMPILATION ON)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE kernels CUDA::cudart)
