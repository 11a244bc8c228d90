# Makes the runtime one object, OUTPUT, from the objects SERVED, whose public functions a process has once, and
# the objects OWN, which each copy keeps for itself. join.c says why. Nothing else in it stays global.
cmake_path(GET OUTPUT PARENT_PATH folder)
file(MAKE_DIRECTORY ${folder})
function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${folder} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output ${output} PARENT_SCOPE)
endfunction()

run(${LINKER} -r -o served.o ${SERVED})
run(${NM} --defined-only --extern-only --just-symbols served.o)
string(REGEX MATCHALL "[^\n]+" names "${output}")
list(FILTER names INCLUDE REGEX "^(cuda|__cuda|__minicc_|minicc[A-Z])")
list(SORT names)
list(TRANSFORM names REPLACE ".+" "\\0 \\0.own\n" OUTPUT_VARIABLE renamings)
list(TRANSFORM names REPLACE ".+" "public_call \\0\n" OUTPUT_VARIABLE calls)
file(WRITE ${folder}/renamings ${renamings})
file(WRITE ${folder}/calls.inc ${calls})

run(${OBJCOPY} --redefine-syms=renamings served.o)
run(${ASSEMBLER} -I ${PROCESSOR} -o calls.o ${CMAKE_CURRENT_LIST_DIR}/calls.s)
run(${LINKER} -r -o whole.o served.o calls.o ${OWN})
run(${OBJCOPY} --wildcard --localize-symbol=minicc_* --localize-symbol=*.own whole.o ${OUTPUT})
