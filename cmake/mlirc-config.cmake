# find_package(mlirc) gives the shared library as mlirc::mlirc and, if it was built, the archive as mlirc::static.
include("${CMAKE_CURRENT_LIST_DIR}/mlirc-targets.cmake")
