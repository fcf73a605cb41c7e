# Cross-builds clgl's dependencies from Debian's source packages. scripts/windows sources it.

# build_windows_dependencies FOLDER installs them in FOLDER/prefix, and leaves alone those that are there.
build_windows_dependencies() {
  local work=$1 prefix=$1/prefix release=bookworm
  mkdir -p "$work/lists/partial" "$prefix"/{include,licenses,share/cmake/tomlplusplus}

  cross_build googletest
  cross_build benchmark -DBENCHMARK_ENABLE_TESTING=OFF -DBENCHMARK_ENABLE_WERROR=OFF -DHAVE_STD_REGEX=ON \
    -DHAVE_STEADY_CLOCK=ON -DGIT_VERSION=0.0.0 # which means the version in its CMakeLists.txt
  cross_build fmtlib -DFMT_DOC=OFF -DFMT_TEST=OFF
  cross_build glfw3 -DGLFW_BUILD_DOCS=OFF -DGLFW_BUILD_EXAMPLES=OFF -DGLFW_BUILD_TESTS=OFF
  cross_build libuv1
  rm -f "$prefix/lib/libuv.dll.a" # It always builds both kinds, and the ZIP is to need no DLL.
  cross_build pugixml
  # Not each mirror has Debian 12's source of this one.
  release=trixie cross_build rapidcheck -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
  copy_header_libraries
  [[ -e $prefix/lib/libOpenCL.a ]] || make_opencl_import_library
}

# OpenCL.dll itself comes with the user's driver.
make_opencl_import_library() {
  { echo EXPORTS && grep -oP '^CLGL_ENTRY_POINT\(\K\w+' harness/device/cl/entry_points.inc; } >"$work/OpenCL.def"
  x86_64-w64-mingw32-dlltool --input-def "$work/OpenCL.def" --dllname OpenCL.dll --output-lib "$prefix/lib/libOpenCL.a"
}

# These need no building, so the host's packages serve. Only toml++'s CMake package names a library of the host.
copy_header_libraries() {
  cp -rup /usr/include/{CL,CLI,kainjow,nlohmann,stb,toml++} "$prefix/include"
  install -Dp -t "$prefix/include/GL" /usr/include/GL/{glcorearb,glext}.h # for the names of values and arguments
  cp -rup /usr/share/cmake/{CLI11,nlohmann_json} "$prefix/share/cmake"
  local toml=$prefix/share/cmake/tomlplusplus/tomlplusplusConfig.cmake package
  [[ -e $toml ]] || echo 'add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED)' >"$toml"
  for package in libcli11-dev libkainjow-mustache-dev libstb-dev libtomlplusplus-dev mingw-w64-common \
    nlohmann-json3-dev opencl-c-headers; do
    cp "/usr/share/doc/$package/copyright" "$prefix/licenses/$package.txt"
  done
}

# cross_build SOURCE_PACKAGE [CMAKE_OPTION...]
cross_build() {
  local package=$1 folder=$work/$1 license=$prefix/licenses/$1.txt
  shift
  [[ -e $license ]] && return
  step "Cross-building $package"
  rm -rf "$folder"
  mkdir "$folder"
  (cd "$folder" && download_source "$package" && dpkg-source --no-check --no-copy -x ./*.dsc source)
  cmake -S "$folder/source" -B "$folder/build" -G Ninja --log-level=WARNING -Wno-dev \
    --toolchain "$PWD/cmake/mingw-w64.cmake" -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_BUILD_TYPE=None \
    -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
  cmake --build "$folder/build"
  cmake --install "$folder/build" >/dev/null
  cp "$folder/source/debian/copyright" "$license"
}

# With package lists of its own, so that the machine's apt needs no deb-src line.
download_source() {
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
  echo "deb-src $(debian_mirror) $release main" >"$work/sources.list"
  "${apt[@]}" update && "${apt[@]}" source --download-only "$1"
}
