# libmlirc.so.1: the sources under lib/, and the names that it is loaded by.
include(CheckIPOSupported)

find_package(Threads REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(TOMMATH_INCLUDE_DIR tommath.h REQUIRED)
# The archive comes first: it adds only the functions that we call, and no second library to load at start-up.
find_library(TOMMATH_LIBRARY NAMES libtommath.a tommath REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/*.c)
mlirc_drop_omitted(library_sources)
set(version_script ${PROJECT_SOURCE_DIR}/cmake/mlirc.map)

add_library(mlirc SHARED ${library_sources})
add_library(mlirc::mlirc ALIAS mlirc)
set_target_properties(mlirc PROPERTIES SOVERSION 1 C_VISIBILITY_PRESET hidden LINK_DEPENDS ${version_script})
target_include_directories(mlirc PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE lib)
target_include_directories(mlirc SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR} ${TOMMATH_INCLUDE_DIR})
target_compile_definitions(mlirc PRIVATE MLIRC_VERSION="${PROJECT_VERSION}")
target_link_libraries(mlirc PRIVATE ${TOMMATH_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS} m)

# Calls inside the library are direct, and the loader has as little as possible to relocate.
target_compile_options(mlirc PRIVATE -fno-plt -fno-semantic-interposition)
# On x86, gcc would clear and copy small structs with string instructions, which take long to start.
set(short_fills -mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign
                -mmemcpy-strategy=vector_loop:512:noalign,libcall:-1:noalign)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  target_compile_options(mlirc PRIVATE $<$<CONFIG:Release>:${short_fills}>)
  target_link_options(mlirc PRIVATE $<$<CONFIG:Release>:${short_fills}>)
endif()
# gcc would spend much of the library on padding, and on a second unwind table for the cold part of each function.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set(compact_code -fno-align-functions -fno-align-jumps -fno-align-labels -fno-reorder-blocks-and-partition)
  if(omitted_parts)
    list(APPEND compact_code -fno-inline-functions) # Whoever selects dialects wants a small library.
  endif()
  target_compile_options(mlirc PRIVATE $<$<CONFIG:Release>:${compact_code}>)
  target_link_options(mlirc PRIVATE $<$<CONFIG:Release>:${compact_code}>)
endif()
# Code that sets things up, or only checks and forwards calls, is optimized for size.
set(setup_sources ${library_sources})
list(FILTER setup_sources INCLUDE REGEX "/lib/(foreign|pass|capi/(analysis|define|dialects|passes|reflection|rewrite))/[^/]+$")
set_source_files_properties(${setup_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
# Terms, vectors and handles are each read through several struct types.
target_compile_options(mlirc PRIVATE -fno-strict-aliasing)
target_link_options(mlirc PRIVATE "LINKER:--version-script=${version_script}" "LINKER:--exclude-libs,ALL"
                                  "LINKER:-Bsymbolic" "LINKER:--as-needed" "LINKER:--gc-sections")
mlirc_link_options_if_known(mlirc -z,pack-relative-relocs)
# With clang, the sanitizers' run-time library is linked into programs only.
target_link_options(mlirc PRIVATE $<$<NOT:$<BOOL:${MLIRC_SANITIZE}>>:LINKER:-z,defs>)
# The version script names the functions of all dialects.
if(omitted_parts)
  mlirc_link_options_if_known(mlirc --undefined-version)
else()
  target_link_options(mlirc PRIVATE "LINKER:--no-undefined-version")
endif()

if(MLIRC_LTO AND CMAKE_BUILD_TYPE STREQUAL "Release")
  check_ipo_supported(RESULT lto_works)
  set_target_properties(mlirc PROPERTIES INTERPROCEDURAL_OPTIMIZATION ${lto_works})
endif()

# The names that programs built against upstream's C API link with and load.
foreach(alias libMLIR-C.so libMLIR-C.so.22.1)
  add_custom_command(TARGET mlirc POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_FILE_NAME:mlirc> $<TARGET_FILE_DIR:mlirc>/${alias})
endforeach()

# What a program that links libmlirc.a also needs. An archive of libtommath becomes part of libmlirc.a.
set(static_dependencies -pthread -ldl -lm)
if(NOT TOMMATH_LIBRARY MATCHES "\\.a$")
  list(PREPEND static_dependencies -ltommath)
endif()

# Writes a pkg-config file that finds the headers relative to itself, wherever the tree is moved.
function(mlirc_write_pkg_config output libdir includedir)
  file(RELATIVE_PATH libdir_to_includedir ${libdir} ${includedir})
  list(JOIN static_dependencies " " private_libs)
  configure_file(cmake/mlirc.pc.in ${output} @ONLY)
endfunction()

mlirc_write_pkg_config(lib/pkgconfig/mlirc.pc ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} ${PROJECT_SOURCE_DIR}/include)
