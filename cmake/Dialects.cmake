# Turns MLIRC_DIALECTS into `omitted_parts`: the sources, dialect folders and tools that need a dialect that is not built.
# Needs.cmake, which is generated, calls the three macros.

# A dialect, and those that it needs.
macro(mlirc_dialect name)
  list(APPEND known_dialects ${name})
  set(needs_of_${name} ${ARGN})
  mlirc_needs(lib/dialect/${name} ${name})
endmacro()

# A source file or a folder, and the dialects that it needs.
macro(mlirc_needs path)
  list(APPEND optional_parts ${path})
  set(needs_of_${path} ${ARGN})
endmacro()

# A source with `#if HAS_NAME`, such as a generated list. Only these are told which dialects are built.
macro(mlirc_guarded path)
  list(APPEND guarded_sources ${PROJECT_SOURCE_DIR}/${path})
endmacro()

# Sets `result` to the dialects that follow it, and all that they need.
function(mlirc_close_dialects result)
  set(pending ${ARGN})
  set(found "")
  while(NOT "${pending}" STREQUAL "")
    list(POP_FRONT pending name)
    if(NOT name IN_LIST known_dialects AND NOT name STREQUAL "builtin")
      list(JOIN known_dialects ", " names)
      message(FATAL_ERROR "MLIRC_DIALECTS names '${name}', which is no dialect. Choose among: ${names}.")
    endif()
    if(NOT name IN_LIST found)
      list(APPEND found ${name})
      list(APPEND pending ${needs_of_${name}})
    endif()
  endwhile()
  list(SORT found)
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Takes the omitted parts, and all that is inside them, out of a list of absolute paths.
function(mlirc_drop_omitted paths)
  foreach(path ${${paths}})
    file(RELATIVE_PATH part ${PROJECT_SOURCE_DIR} ${path})
    cmake_path(GET part PARENT_PATH folder)
    if(part IN_LIST omitted_parts OR folder IN_LIST omitted_parts)
      list(REMOVE_ITEM ${paths} ${path})
    endif()
  endforeach()
  set(${paths} ${${paths}} PARENT_SCOPE)
endfunction()

foreach(variable known_dialects optional_parts guarded_sources omitted_parts dialect_definitions)
  set(${variable} "") # A project that includes this one may use the same names.
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/Needs.cmake)

if(MLIRC_DIALECTS STREQUAL "all")
  set(built_dialects ${known_dialects})
else()
  mlirc_close_dialects(built_dialects builtin ${MLIRC_DIALECTS})
  message(STATUS "Dialects: ${built_dialects}")
endif()

foreach(part ${optional_parts})
  foreach(name ${needs_of_${part}})
    if(NOT name IN_LIST built_dialects)
      list(APPEND omitted_parts ${part})
    endif()
  endforeach()
endforeach()

foreach(name ${known_dialects})
  string(TOUPPER HAS_${name} macro)
  if(name IN_LIST built_dialects)
    list(APPEND dialect_definitions ${macro}=1)
  else()
    list(APPEND dialect_definitions ${macro}=0)
  endif()
endforeach()
set_source_files_properties(${guarded_sources} PROPERTIES COMPILE_DEFINITIONS "${dialect_definitions}")
