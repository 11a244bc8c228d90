# It has a folder of its own, so that only LD_LIBRARY_PATH puts it in the place of NVIDIA's driver.
add_library(cpu_driver SHARED cpu_driver.c)
target_link_libraries(cpu_driver PRIVATE cudart)
target_link_options(cpu_driver PRIVATE LINKER:-Bsymbolic LINKER:--exclude-libs,ALL)
set_target_properties(cpu_driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1 C_VISIBILITY_PRESET hidden
                                            LIBRARY_OUTPUT_DIRECTORY ${MINICC_TOOLKIT_DIR}/cpu-driver)
install(TARGETS cpu_driver LIBRARY DESTINATION libexec/minicc/cpu-driver)
