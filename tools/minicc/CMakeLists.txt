file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(minicc ${sources})
target_link_libraries(minicc PRIVATE codegen ${CMAKE_DL_LIBS})
target_link_options(minicc PRIVATE -static-libgcc)
# Each page of code that a build touches is a fault. So LLVM's constructors are kept together, and huge pages can map the rest.
target_link_options(minicc PRIVATE -Wl,-z,max-page-size=0x200000 $<$<BOOL:${MOLD}>:-Wl,-z,keep-text-section-prefix>)
set_target_properties(minicc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
                                        INTERPROCEDURAL_OPTIMIZATION_RELEASE ${MINICC_LINK_TIME_OPTIMIZATION})

# The stand-in toolkit. Its headers are links, so that an edit needs no build.
set(header_folder ${PROJECT_SOURCE_DIR}/runtime/include)
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${header_folder} ${header_folder}/*)
file(REMOVE_RECURSE ${MINICC_TOOLKIT_DIR}/include)
file(MAKE_DIRECTORY ${MINICC_TOOLKIT_DIR}/include)
foreach(header IN LISTS headers)
  file(CREATE_LINK ${header_folder}/${header} ${MINICC_TOOLKIT_DIR}/include/${header} SYMBOLIC)
endforeach()

set(staged ${CMAKE_CURRENT_BINARY_DIR}/toolkit)
file(COPY link-toolkit DESTINATION ${staged}/bin)
file(MAKE_DIRECTORY ${staged}/lib64)
file(CREATE_LINK ../../../bin/minicc ${staged}/bin/nvcc SYMBOLIC)
file(CREATE_LINK lib64 ${staged}/lib SYMBOLIC)
include(cccl.cmake)
file(COPY ${staged}/ DESTINATION ${MINICC_TOOLKIT_DIR})

find_program(PTXAS ptxas PATHS /usr/local/cuda/bin)
if(PTXAS)
  file(REAL_PATH ${PTXAS} assembler)
  cmake_path(GET assembler PARENT_PATH toolkit_programs)
  if(EXISTS ${toolkit_programs}/../nvvm)
    execute_process(COMMAND ${MINICC_TOOLKIT_DIR}/bin/link-toolkit ${toolkit_programs}/..)
  endif()
endif()

install(TARGETS minicc DESTINATION bin)
install(DIRECTORY ${staged}/ DESTINATION libexec/minicc USE_SOURCE_PERMISSIONS)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/minicc.1 DESTINATION share/man/man1)

add_custom_command(TARGET minicc POST_BUILD BYPRODUCTS minicc.1 VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DMINICC=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:minicc>" -DVERSION=${PROJECT_VERSION}
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake)
