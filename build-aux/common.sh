# shellcheck shell=bash
# Installing packages and building, for the scripts in this folder. Nothing here writes to standard
# output, reads standard input or changes the working folder: those belong to the program that runs.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=$(realpath -m "${PIXWELD_BUILD_DIR:-$root/_build}")

# Debian 12 names.
program_packages=(
  gcc libc6-dev meson ninja-build pkg-config gettext libxml2-utils desktop-file-utils
  libglib2.0-dev libjson-glib-dev ocl-icd-opencl-dev clinfo libpango1.0-dev fonts-dejavu-core
  libgtk-4-dev libadwaita-1-dev libgtksourceview-5-dev libepoxy-dev libvulkan-dev libx11-dev
  adwaita-icon-theme librsvg2-common fonts-cantarell shared-mime-info libgl1-mesa-dri libgles2
  libgstreamer1.0-dev libgstreamer-plugins-base1.0-dev gstreamer1.0-plugins-base
  gstreamer1.0-plugins-good gstreamer1.0-plugins-bad gstreamer1.0-plugins-ugly gstreamer1.0-libav
  gstreamer1.0-pipewire libvips-dev libtiff-dev libopenexr-dev libvkfft-dev
  libwebp-dev zlib1g-dev
)
test_packages=(
  python3-pytest python3-pytest-xdist python3-numpy python3-opencv python3-pil python3-gi
  ffmpeg imagemagick libimage-exiftool-perl libvips-tools gstreamer1.0-tools locales pango1.0-tools
  xvfb weston xauth xdotool x11-apps dbus-x11 at-spi2-core pipewire wireplumber openimageio-tools
  gir1.2-gst-rtsp-server-1.0
)
bench_packages=(python3-numpy python3-opencv)
peer_packages=(python3-halide ffmpeg)
lint_packages=(clang-format clang-tidy pyflakes3 shellcheck)

say() {
  printf '%s\n' "$*" >&2
}

die() {
  say "$*"
  exit 1
}

has_command() {
  command -v "$1" >/dev/null
}

has_apt() {
  has_command apt-get && has_command dpkg-query
}

# apt's modules belong to the system's Python, which need not be the first on the path.
system_python() {
  if has_apt; then echo /usr/bin/python3; else echo python3; fi
}

# Prints those of the given packages that are not installed.
missing_packages() {
  local installed package
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package; do
    grep -qxF "installed $package" <<<"$installed" || echo "$package"
  done
}

install_packages() {
  if ! has_apt; then
    [[ -f $build_dir/build.ninja ]] ||
      say "This system has no apt. Install its equivalents of these Debian packages: $*"
    return 0
  fi

  local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]})) || return 0

  say "Installing missing packages with apt-get: ${missing[*]}"
  if ((EUID != 0)); then
    has_command sudo || die "That needs root, and there is no sudo. Install them as root, then try again."
    apt=(sudo "${apt[@]}")
  fi
  "${apt[@]}" update >&2 </dev/null || say "Could not update the package lists; using the old ones."
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null ||
    die "The installation failed. Install the packages named above, then try again."
}

# Installs PoCL unless there is an OpenCL device whose type starts with $1 (empty for any).
install_driver() {
  if has_apt && [[ -z $(missing_packages pocl-opencl-icd) ]]; then
    return 0
  fi
  if [[ $(clinfo --raw 2>/dev/null) != *"CL_DEVICE_TYPE_$1"* ]]; then
    say "Found no OpenCL ${1:+$1 }device. PoCL runs OpenCL on the CPU."
    install_packages pocl-opencl-icd
  fi
}

prepare_to_run() {
  install_packages "${program_packages[@]}"
  install_driver ""
}

prepare_to_test() {
  install_packages "${program_packages[@]}" "${test_packages[@]}"
  install_driver CPU
}

# With an argument, also installs the peers that the program and the harness do not need.
prepare_to_bench() {
  install_packages "${program_packages[@]}" "${bench_packages[@]}" ${1:+"${peer_packages[@]}"}
  install_driver ""
}

prepare_to_lint() {
  install_packages "${program_packages[@]}" "${lint_packages[@]}"
}

# Builds the given Ninja targets. Silent when they are up to date.
build() {
  local options
  read -ra options <<<"${PIXWELD_MESON_OPTIONS:-}"
  mkdir -p "$build_dir" || return
  (
    flock 9 # two commands of one pipeline may get here together
    [[ -f $build_dir/build.ninja ]] || meson setup "${options[@]}" "$build_dir" "$root" || exit
    [[ $(ninja -C "$build_dir" -n "$@") == *"no work to do"* ]] || ninja -C "$build_dir" "$@"
  ) 9>"$build_dir/.build-lock" >&2 </dev/null
}
