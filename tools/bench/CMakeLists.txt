# tools/bench/run builds these itself. The target gives the linter their options.
add_library(bench OBJECT EXCLUDE_FROM_ALL opencl/main.c opencl/with_minicc.c opencl/with_opencl.c opencl/first_result.c)
target_include_directories(bench PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
