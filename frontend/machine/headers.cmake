# The headers that a compiler carries for each machine, in intrinsics/MACHINE.
find_path(CLANG_HEADERS unwind.h PATHS ${LLVM_BINARY_DIR}/../lib/clang/22/include NO_DEFAULT_PATH REQUIRED)
foreach(machine IN LISTS MINICC_MACHINES)
  configure_file(${CLANG_HEADERS}/unwind.h ${MINICC_TOOLKIT_DIR}/intrinsics/${machine}/unwind.h COPYONLY)
  include(${CMAKE_CURRENT_LIST_DIR}/${machine}/intrinsics.cmake)
endforeach()
install(DIRECTORY ${MINICC_TOOLKIT_DIR}/intrinsics DESTINATION libexec/minicc)
