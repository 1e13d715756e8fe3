# A script that writes `output`, the manual page of `tool`, from what its --help prints: a line of usage, a description
# whose first sentence sums it up, and lists of flags under headings that end in a colon.
execute_process(COMMAND ${tool} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET tool FILENAME name)
string(TOUPPER ${name} title)

string(REPLACE "\\" "\\e" help "${help}")
string(REPLACE "-" "\\-" help "${help}")
string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" help "${help}")
if(NOT help MATCHES "^Usage: ([^\n]*)\n\n(([^.]*)\\..*)")
  message(FATAL_ERROR "`${name} --help` must start with 'Usage: ...', an empty line and a sentence")
endif()
set(usage "${CMAKE_MATCH_1}")
set(body "${CMAKE_MATCH_2}")
string(REPLACE "\n" " " summary "${CMAKE_MATCH_3}")

string(REGEX REPLACE "\n +([^ \n]+( [^ \n]+)?)(  +|\n   +)" "\n.TP\n\\\\fB\\1\\\\fR\n" body "${body}")
string(REGEX REPLACE "\n\n([A-Z][^\n]*):\n" "\n.SS \\1\n" body "${body}")
string(REPLACE "\n\n" "\n.PP\n" body "${body}")
string(REGEX REPLACE "([,|])([a-z])" "\\1\\\\:\\2" body "${body}") # Lets a long list of words break.
file(WRITE ${output} ".TH ${title} 1 \"\" \"mlirc ${version}\"\n.ad l\n.SH NAME\n${name} \\- ${summary}\n"
                     ".SH SYNOPSIS\n${usage}\n.SH DESCRIPTION\n${body}")
