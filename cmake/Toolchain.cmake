# The language level, warnings, sanitizers and output folders that every target shares.
include(CheckLinkerFlag)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)

find_program(MLIRC_CCACHE ccache)
if(MLIRC_CCACHE AND NOT CMAKE_C_COMPILER_LAUNCHER)
  set(CMAKE_C_COMPILER_LAUNCHER ${MLIRC_CCACHE})
endif()

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra $<$<BOOL:${MLIRC_WERROR}>:-Werror>)

if(MLIRC_SANITIZE)
  add_compile_definitions(MLIRC_PLAIN_MALLOC)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(MLIRC_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

if(MLIRC_THREAD_SANITIZE)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()

# Passes each flag that the linker knows to it, and leaves out the others.
function(mlirc_link_options_if_known target)
  foreach(flag ${ARGN})
    string(MAKE_C_IDENTIFIER "MLIRC_LINKER${flag}" known)
    check_linker_flag(C "LINKER:--fatal-warnings,${flag}" ${known})
    if(${known})
      target_link_options(${target} PRIVATE "LINKER:${flag}")
    endif()
  endforeach()
endfunction()
