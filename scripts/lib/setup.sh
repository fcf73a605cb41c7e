# What the scripts share: packages, the build, a display and the software drivers. Source it.
# All of it talks on standard error, which leaves standard output to clgl.
#
# scripts/run and scripts/test must work with macOS's bash 3.2. Under `set -u` that takes an empty array for an unset
# one, hence ${array[@]+"${array[@]}"}.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${CLGL_BUILD_DIR:-$root/build}
may_install=true
arguments=()
other_systems='CMake will name what is missing, and "Other systems" in docs/installing.md says how to get it.'

is_linux() { [[ $(uname -s) == Linux ]]; }

# Takes --no-install out of the arguments, and leaves the others in $arguments.
read_arguments() {
  for argument in "$@"; do
    if [[ $argument == --no-install ]]; then may_install=false; else arguments+=("$argument"); fi
  done
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# apt installs nothing if it does not know one of the names, so those are left out.
install_with_apt() {
  local package known=() unknown=()
  as_root apt-get update -qq >&2
  for package; do
    if apt-cache show "$package" 2>/dev/null | grep '^Package:' >/dev/null; then known+=("$package"); else unknown+=("$package"); fi
  done
  ((${#unknown[@]} == 0)) || echo "This system's release has no package ${unknown[*]}. $other_systems" >&2
  ((${#known[@]} == 0)) ||
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${known[@]}" >&2
}

# install_packages GROUP...: those of packages.tsv that this machine lacks.
install_packages() {
  local manager missing=() group debian fedora
  manager=$(command -v apt-get || command -v dnf) || {
    echo "This system has neither apt nor dnf, so nothing is installed. $other_systems" >&2
    return
  }
  while IFS=$'\t' read -r group debian fedora; do
    [[ " $* " == *" $group "* ]] || continue
    if [[ $manager == *apt-get ]]; then
      dpkg-query -W -f '${db:Status-Status}\n' "$debian" 2>/dev/null | grep -qx installed || missing+=("$debian")
    else
      rpm -q --whatprovides "$fedora" >/dev/null || missing+=("$fedora")
    fi
  done <"$root/scripts/lib/packages.tsv"
  ((${#missing[@]} > 0)) || return 0

  if ! $may_install; then
    echo "Missing, and not installed because of --no-install: ${missing[*]}" >&2
    return
  fi
  echo "Installing: ${missing[*]}" >&2
  if [[ $manager == *apt-get ]]; then
    install_with_apt "${missing[@]}"
  else
    as_root dnf install -y -q "${missing[@]}" >&2
  fi
}

has_opencl_driver() {
  [[ -n ${OCL_ICD_VENDORS:-}${OCL_ICD_FILENAMES:-} ]] || compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null
}

processors() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# configure [CMAKE_OPTION...]
configure() {
  local generator=()
  [[ -e $build/CMakeCache.txt ]] || ! command -v ninja >/dev/null || generator=(-G Ninja)
  cmake -S "$root" -B "$build" ${generator[@]+"${generator[@]}"} --log-level=WARNING \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@" >&2
}

# compile [TARGET]
compile() {
  [[ -e $build/build.ninja || -e $build/Makefile ]] || configure
  cmake --build "$build" --parallel "$(processors)" ${1:+--target "$1"} >&2
}

# An X server of our own, which ends with the script.
start_display() {
  is_linux && command -v Xvfb >/dev/null || return 0
  local number
  exec 9< <(exec Xvfb -displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset 2>/dev/null </dev/null)
  display_server=$!
  trap 'kill "$display_server" 2>/dev/null' EXIT
  if read -r number <&9; then export DISPLAY=:$number; else echo "Xvfb did not start." >&2; fi
}

# Hides each GPU and turns on PoCL, rusticl, Oclgrind and llvmpipe, so that the outcome does not depend on hardware.
use_software_drivers() {
  is_linux || return 0
  export OCL_ICD_VENDORS=$build/software-drivers/
  rm -rf "$OCL_ICD_VENDORS"
  mkdir -p "$OCL_ICD_VENDORS"
  local file
  for file in /etc/OpenCL/vendors/{pocl,rusticl}.icd; do
    if [[ -e $file ]]; then cp "$file" "$OCL_ICD_VENDORS"; fi
  done
  # Oclgrind has an ICD, but does not register it.
  for file in /usr/lib{,64}/{oclgrind/,}liboclgrind-rt-icd.so; do
    if [[ -e $file ]]; then echo "$file" >"$OCL_ICD_VENDORS/oclgrind.icd"; fi
  done
  export RUSTICL_ENABLE=llvmpipe LIBGL_ALWAYS_SOFTWARE=1 __GLX_VENDOR_LIBRARY_NAME=mesa
  export __EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json
  # Lavapipe. Vulkan loaders before 1.3.207 know only the second name.
  for file in /usr/share/vulkan/icd.d/lvp_icd{,."$(uname -m)"}.json; do
    if [[ -e $file ]]; then export VK_DRIVER_FILES=$file VK_ICD_FILENAMES=$file; fi
  done
  unset WAYLAND_DISPLAY OCL_ICD_FILENAMES
}
