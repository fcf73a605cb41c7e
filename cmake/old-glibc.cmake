# Toolchain file: builds for Linux with an old glibc, through conda-forge's compilers and sysroot. scripts/portable
# uses it, and names in CLGL_PORTABLE_DIR the folder where it has put those and the static libraries.
set(conda $ENV{CLGL_PORTABLE_DIR}/toolchain)
set(static_libraries $ENV{CLGL_PORTABLE_DIR}/dependencies/prefix)

file(GLOB CMAKE_C_COMPILER ${conda}/bin/*-conda-linux-gnu-gcc)
file(GLOB CMAKE_CXX_COMPILER ${conda}/bin/*-conda-linux-gnu-g++)

# Dependencies come from these two folders, and never from this machine's /usr.
set(CMAKE_FIND_ROOT_PATH ${static_libraries} ${conda})
set(CMAKE_PREFIX_PATH /)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${static_libraries}/include ${conda}/include)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${CMAKE_C_STANDARD_INCLUDE_DIRECTORIES})

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_SKIP_RPATH ON)
set(CMAKE_C_FLAGS_INIT -O1)
set(CMAKE_CXX_FLAGS_INIT -O1)

# A process has one libstdc++.so, so a bundled one would take the place of the one that a driver or a user's program
# needs. Each program and layer gets a private copy instead, and exports none of it.
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "-pthread -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL,--as-needed,--strip-debug -L\"${static_libraries}/lib\"")
set(CMAKE_MODULE_LINKER_FLAGS_INIT "${CMAKE_EXE_LINKER_FLAGS_INIT} -Wl,--no-undefined")
