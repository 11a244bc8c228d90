# Arm's intrinsics: <arm_neon.h> and <arm_acle.h>, made from a table.
set(folder ${MINICC_TOOLKIT_DIR}/intrinsics/aarch64)
set(sources ${CMAKE_CURRENT_LIST_DIR}/intrinsics.awk ${CMAKE_CURRENT_LIST_DIR}/intrinsics.txt)
add_custom_command(OUTPUT ${folder}/arm_neon.h ${folder}/arm_acle.h COMMAND awk -f ${sources} DEPENDS ${sources}
                   WORKING_DIRECTORY ${folder} VERBATIM)
add_custom_target(arm_intrinsics DEPENDS ${folder}/arm_neon.h)
add_dependencies(frontend arm_intrinsics)
