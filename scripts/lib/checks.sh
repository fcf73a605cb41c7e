# What scripts/windows and .ci/checks/* share, beside setup.sh. Source it.

source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# use_build [FOLDER]: a finished build, by default that of scripts/test.
use_build() {
  build=$(realpath "${1:-$build}")
  [[ -x $build/bin/clgl ]] || fail "there is no build in $build; scripts/test makes one"
}

# use_software_drivers, with PoCL as the only OpenCL driver.
use_pocl_alone() {
  use_software_drivers
  rm -f "$OCL_ICD_VENDORS"/{rusticl,oclgrind}.icd
}

step() { printf '\n== %s\n' "$*"; }

fail() {
  echo "$0: $*" >&2
  exit 1
}

# The Debian mirror that this machine's apt uses.
debian_mirror() {
  apt-get indextargets --format '$(REPO_URI)' 'Created-By: Packages' 'Label: Debian' | sed -n 1p | grep . ||
    fail "apt knows no Debian mirror; run apt-get update"
}

# expect_status STATUS COMMAND...
expect_status() {
  local status=0
  "${@:2}" || status=$?
  ((status == $1)) || fail "the exit status of ${*:2} is $status, and not $1"
}

# expect_json FILE WHAT CONDITION: the condition is a jq expression.
expect_json() { jq -e "$3" "$1" >/dev/null || fail "$1 does not show $2"; }

# A run is as expected even if each test of a window system skipped, so checks ask for this too.
# expect_sharing RESULTS WINSYS...
expect_sharing() {
  local results=$1 winsys
  shift
  for winsys; do
    expect_json "$results" "a shared texture through $winsys" \
      "any(.tests[]; .suite == \"texture\" and .outcome == \"pass\" and (.name | endswith(\"/$winsys\")))"
  done
}
