# libminicc-opencl.so: the compiler and the runtime's back ends, behind OpenCL's interface.
file(GLOB sources CONFIGURE_DEPENDS compiler/*.c core/*.c api/*.c api/*/*.c)
add_library(minicc-opencl SHARED ${sources} loader/loader.c loader/${CMAKE_SYSTEM_PROCESSOR}.c
            $<TARGET_OBJECTS:cudart_served> $<TARGET_OBJECTS:cudart>)
find_path(OPENCL_HEADERS CL/cl_icd.h REQUIRED)
target_include_directories(minicc-opencl SYSTEM PRIVATE ${OPENCL_HEADERS})
target_link_libraries(minicc-opencl PRIVATE codegen ${CMAKE_DL_LIBS})
# Its threads may outlast a dlclose. Kernels find libgcc's helpers among the libraries that it needs.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(minicc-opencl PRIVATE -Wl,--version-script=${exports},-Bsymbolic,-z,nodelete
                    -Wl,--push-state,--no-as-needed,-lgcc_s,--pop-state)
set_target_properties(minicc-opencl PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LINK_DEPENDS ${exports}
                                               INTERPROCEDURAL_OPTIMIZATION_RELEASE ${MINICC_LINK_TIME_OPTIMIZATION})

install(TARGETS minicc-opencl LIBRARY DESTINATION lib)
# The loader reads /etc, which is the one place that goes with the prefix /usr.
install(CODE "
  string(REGEX REPLACE \"/usr/?$\" \"\" root \"\${CMAKE_INSTALL_PREFIX}\")
  file(INSTALL ${CMAKE_CURRENT_SOURCE_DIR}/minicc.icd DESTINATION \"\${root}/etc/OpenCL/vendors\")")
