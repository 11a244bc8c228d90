# Writes minicc.1 into the current folder. Its list of options is that of --help, so the two never differ.
execute_process(COMMAND ${MINICC} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(FIND "${help}" "\n\nStages" start)
string(SUBSTRING "${help}" ${start} -1 OPTIONS)
string(REPLACE "-" "\\-" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n\n([^\n]+)" "\n.SS \\1" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)  +" "\n.TP\n\\\\fB\\1\\\\fR\n" OPTIONS "${OPTIONS}")
string(STRIP "${OPTIONS}" OPTIONS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/minicc.1.in minicc.1 @ONLY)
