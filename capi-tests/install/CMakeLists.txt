# A user's project, which fetches mlirc from URL or finds it installed.
cmake_minimum_required(VERSION 3.22)
project(fold C)

if(URL)
  include(FetchContent)
  FetchContent_Declare(mlirc GIT_REPOSITORY ${URL} GIT_TAG main)
  FetchContent_MakeAvailable(mlirc)
else()
  find_package(mlirc 0.1 REQUIRED)
  add_executable(static fold.c)
  target_link_libraries(static mlirc::static)
endif()

add_executable(shared fold.c)
target_link_libraries(shared mlirc::mlirc)
