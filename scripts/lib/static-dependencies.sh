# Builds clgl's dependencies as static libraries, from Debian's source packages, for scripts/portable and
# scripts/windows. Source it, and set these first:
#   dependencies    a folder to work in. The results go into prefix/ there, and their licences into prefix/licenses/
#   toolchain       the CMake toolchain file to build with

# Leaves alone those that are there. GLFW is left to the caller, since the release to take depends on the system.
build_static_dependencies() {
  mkdir -p "$dependencies/lists/partial" "$dependencies"/prefix/{include,licenses,share/cmake/tomlplusplus}
  build_source_package bookworm googletest
  build_source_package bookworm benchmark -DBENCHMARK_ENABLE_TESTING=OFF -DBENCHMARK_ENABLE_WERROR=OFF \
    -DHAVE_STD_REGEX=ON -DHAVE_STEADY_CLOCK=ON -DGIT_VERSION=0.0.0 # which means the version in its CMakeLists.txt
  build_source_package bookworm fmtlib -DFMT_DOC=OFF -DFMT_TEST=OFF
  build_source_package bookworm libuv1
  rm -f "$dependencies"/prefix/lib/libuv.{dll.a,so*} # It always builds both kinds.
  build_source_package bookworm pugixml
  copy_header_libraries
}

# build_glfw RELEASE [CMAKE_OPTION...]
build_glfw() {
  build_source_package "$1" glfw3 -DGLFW_BUILD_DOCS=OFF -DGLFW_BUILD_EXAMPLES=OFF -DGLFW_BUILD_TESTS=OFF "${@:2}"
}

# These need no building, so this machine's packages serve. Only toml++'s CMake package names a library of this machine.
copy_header_libraries() {
  local prefix=$dependencies/prefix
  cp -rup /usr/include/{CL,CLI,kainjow,nlohmann,stb,toml++} "$prefix/include"
  cp -rup /usr/share/cmake/{CLI11,nlohmann_json} "$prefix/share/cmake"
  local toml=$prefix/share/cmake/tomlplusplus/tomlplusplusConfig.cmake
  [[ -e $toml ]] || echo 'add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED)' >"$toml"
  copy_licenses libcli11-dev libgl-dev libkainjow-mustache-dev libstb-dev libtomlplusplus-dev nlohmann-json3-dev \
    opencl-c-headers python3-glad
  # Debian's copyright files refer to these for the full text.
  cp /usr/share/common-licenses/{Apache-2.0,GPL-3} "$prefix/licenses"
}

# copy_licenses INSTALLED_PACKAGE...
copy_licenses() {
  local package
  for package; do cp "/usr/share/doc/$package/copyright" "$dependencies/prefix/licenses/$package.txt"; done
}

# build_source_package RELEASE PACKAGE [CMAKE_OPTION...]
build_source_package() {
  local folder=$dependencies/$2 license=$dependencies/prefix/licenses/$2.txt
  [[ -e $license ]] && return
  step "Building $2"
  unpack_source_package "$1" "$2"
  cmake -S "$folder/source" -B "$folder/build" -G Ninja --log-level=WARNING -Wno-dev --toolchain "$toolchain" \
    -DCMAKE_INSTALL_PREFIX="$dependencies/prefix" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=None \
    -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:3}"
  cmake --build "$folder/build" --parallel "$(processors)"
  cmake --install "$folder/build" >/dev/null
  cp "$folder/source/debian/copyright" "$license"
}

# unpack_source_package RELEASE PACKAGE, into $dependencies/PACKAGE/source. It keeps package lists of its own, so that
# the machine's apt needs no deb-src line.
unpack_source_package() (
  apt=(apt-get -qq -o "Dir::Etc::SourceList=$dependencies/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$dependencies/lists" -o "Dir::Cache=$dependencies" -o APT::Get::List-Cleanup=false
    -o "APT::Sandbox::User=$(id -un)")
  echo "deb-src $(debian_mirror) $1 main" >"$dependencies/sources.list"
  rm -rf "${dependencies:?}/$2"
  mkdir "$dependencies/$2"
  cd "$dependencies/$2"
  "${apt[@]}" update
  "${apt[@]}" source --download-only "$2"
  dpkg-source --no-check --no-copy -x ./*.dsc source
)
