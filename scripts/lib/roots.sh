# Minimal systems in folders, for the checks that must not lean on this machine's packages. They need root. Source it.

# make_debian_root RELEASE FOLDER
make_debian_root() {
  debootstrap --variant=minbase "$1" "$2" "$(debian_mirror)" >"$2.log" || fail "debootstrap failed; see $2.log"
  # The mirror is reached as this machine reaches it.
  apt-config dump Acquire >"$2/etc/apt/apt.conf.d/99host"
}

# run_in_root FOLDER PROGRAM [ARGUMENT...]: mounts and processes end with the program, so the folder is safe to delete
# afterwards.
run_in_root() {
  unshare --mount --pid --fork --kill-child sh -ec '
    mount --rbind "$1" "$1"; mount --rbind /dev "$1/dev"; mount --rbind /sys "$1/sys"; mount -t proc proc "$1/proc"
    cd "$1"; mount --move . /; shift
    exec env -i HOME=/root PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive chroot . "$@"' run_in_root "$@"
}

# inside FOLDER COMMAND_LINE
inside() { run_in_root "$1" sh -ec "$2"; }
