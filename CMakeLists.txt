# Builds libmlirc, its tools and, where Criterion is installed, its tests.
cmake_minimum_required(VERSION 3.22)

set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Compiler flags of release builds")
project(mlirc VERSION 0.1.0 DESCRIPTION "MLIR in C, behind a stable ABI" LANGUAGES C)

option(MLIRC_WERROR "Treat compiler warnings as errors" OFF)
option(MLIRC_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(MLIRC_LTO "Optimize release builds of the library at link time" ON)
set(MLIRC_REFERENCE_LIB "" CACHE PATH "A folder with MLIR 22's libMLIR-C.so, on which the portable tests also run")

include(GNUInstallDirs)
include(cmake/Toolchain.cmake)
include(cmake/Library.cmake)
include(cmake/Tools.cmake)
include(cmake/Docs.cmake)

enable_testing()
add_subdirectory(capi-tests)
