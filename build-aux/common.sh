# shellcheck shell=bash
# Installing packages and building, for the scripts in this folder. Nothing here writes to standard
# output, reads standard input or changes the working folder: those belong to the program that runs.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=$(realpath -m "${PIXWELD_BUILD_DIR:-$root/_build}")

# What Pixweld needs to build and run. Commas join several packages, and - stands for none.
# Debian 12                         Fedora                              Arch
package_table='
  gcc                               gcc                                 gcc
  libc6-dev                         glibc-devel                         glibc
  meson                             meson                               meson
  ninja-build                       ninja-build                         ninja
  pkg-config                        pkgconf-pkg-config                  pkgconf
  gettext                           gettext                             gettext
  libxml2-utils                     libxml2                             libxml2
  desktop-file-utils                desktop-file-utils                  desktop-file-utils
  gobject-introspection             gobject-introspection-devel         gobject-introspection
  libgirepository1.0-dev            -                                   -
  libglib2.0-dev                    glib2-devel                         glib2,glib2-devel
  libjson-glib-dev                  json-glib-devel                     json-glib
  ocl-icd-opencl-dev                pkgconfig(OpenCL),opencl-headers    ocl-icd,opencl-headers
  clinfo                            clinfo                              clinfo
  pocl-opencl-icd                   pocl                                pocl
  libvkfft-dev                      -                                   -
  libpango1.0-dev                   pango-devel                         pango
  fonts-dejavu-core                 dejavu-sans-fonts                   ttf-dejavu
  fonts-cantarell                   abattis-cantarell-fonts             cantarell-fonts
  libgtk-4-dev                      gtk4-devel                          gtk4
  libadwaita-1-dev                  libadwaita-devel                    libadwaita
  libgtksourceview-5-dev            gtksourceview5-devel                gtksourceview5
  libepoxy-dev                      libepoxy-devel                      libepoxy
  libvulkan-dev                     vulkan-loader-devel,vulkan-headers  vulkan-icd-loader,vulkan-headers
  libx11-dev                        libX11-devel                        libx11
  adwaita-icon-theme                adwaita-icon-theme                  adwaita-icon-theme
  librsvg2-common                   librsvg2                            librsvg
  shared-mime-info                  shared-mime-info                    shared-mime-info
  libgl1-mesa-dri                   mesa-dri-drivers                    mesa
  libgles2                          libglvnd-gles                       libglvnd
  libgstreamer1.0-dev               gstreamer1-devel                    gstreamer
  libgstreamer-plugins-base1.0-dev  gstreamer1-plugins-base-devel       gst-plugins-base-libs
  gstreamer1.0-plugins-base         gstreamer1-plugins-base             gst-plugins-base
  gstreamer1.0-plugins-good         gstreamer1-plugins-good             gst-plugins-good
  gstreamer1.0-plugins-bad          gstreamer1-plugins-bad-free         gst-plugins-bad
  gstreamer1.0-plugins-ugly         gstreamer1-plugins-ugly-free        gst-plugins-ugly
  gstreamer1.0-libav                gstreamer1-plugin-libav             gst-libav
  gstreamer1.0-pipewire             pipewire-gstreamer                  gst-plugin-pipewire
  libvips-dev                       vips-devel,vips-heif,vips-jxl       libvips,libheif,libjxl
  libgdk-pixbuf-2.0-dev             gdk-pixbuf2-devel                   gdk-pixbuf2
  libtiff-dev                       libtiff-devel                       libtiff
  libopenexr-dev                    openexr-devel                       openexr
  libwebp-dev                       libwebp-devel                       libwebp
  zlib1g-dev                        zlib-devel                          zlib
'
driver_package=pocl-opencl-icd # only for a machine that has no other
program_packages=()
declare -A dnf_names pacman_names
while read -r debian fedora arch; do
  [[ $debian ]] || continue
  [[ $debian == "$driver_package" ]] || program_packages+=("$debian")
  dnf_names[$debian]=$fedora
  pacman_names[$debian]=$arch
done <<<"$package_table"

# The developers' tools are known by their Debian names alone.
test_packages=(
  python3-pytest python3-pytest-xdist python3-numpy python3-opencv python3-pil python3-gi
  ffmpeg imagemagick libimage-exiftool-perl libvips-tools gstreamer1.0-tools locales pango1.0-tools
  xvfb weston xauth xdotool x11-apps dbus-x11 at-spi2-core pipewire wireplumber openimageio-tools
  make cmake wine64 gcc-mingw-w64-x86-64-win32 mono-mcs mono-runtime
  gir1.2-gst-rtsp-server-1.0 gir1.2-gst-plugins-base-1.0 parallel
)
# Installing it starts a server, so a developer is left to decide. Without it a test is skipped.
[[ ! ${PIXWELD_INSTALL_SSHD:-} ]] || test_packages+=(openssh-server)
bench_packages=(python3-numpy python3-opencv)
peer_packages=(python3-halide ffmpeg)
packaging_packages=(build-essential debhelper dh-python)
package_test_packages=(git lintian appstream bash-completion man-db)
lint_packages=(clang-format clang-tidy pyflakes3 shellcheck)
fuzz_packages=(clang libclang-rt-dev)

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

# missing_with_MANAGER prints those of the given packages that are not installed.
missing_with_apt() {
  local installed package
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package; do
    grep -qxF "installed $package" <<<"$installed" || echo "$package"
  done
}

missing_with_dnf() {
  local package
  for package; do
    rpm -q --whatprovides "$package" &>/dev/null || echo "$package"
  done
}

missing_with_pacman() {
  pacman -T "$@" || true
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_with_apt() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
  as_root "${apt[@]}" update || say "Could not update the package lists; using the old ones."
  as_root "${apt[@]}" install -y --no-install-recommends "$@"
}

install_with_dnf() {
  as_root dnf install -y --setopt=install_weak_deps=False "$@"
}

# Arch supports new package lists only with an upgrade of everything, which is the user's decision.
install_with_pacman() {
  as_root pacman -S --needed --noconfirm "$@" && return
  say "If the package lists are out of date, run 'pacman -Syu' first."
  return 1
}

# Prints apt, dnf, pacman or nothing. Of several, the system's own is the one that installed bash.
package_manager() {
  local manager present=()
  has_command apt-get && has_command dpkg-query && present+=(apt)
  has_command dnf && has_command rpm && present+=(dnf)
  has_command pacman && present+=(pacman)
  for manager in "${present[@]}"; do
    if ((${#present[@]} == 1)) || [[ -z $("missing_with_$manager" bash) ]]; then
      echo "$manager"
      return
    fi
  done
}

# apt's modules belong to the system's Python, which need not be the first on the path.
system_python() {
  if [[ $(package_manager) == apt ]]; then echo /usr/bin/python3; else echo python3; fi
}

# Prints what the manager $1 calls the Debian package $2, and fails if that is not known.
native_names() {
  local names
  case $1 in
    apt) names=$2 ;;
    dnf) names=${dnf_names[$2]:-} ;;
    pacman) names=${pacman_names[$2]:-} ;;
  esac
  [[ ${names:-} ]] || return
  [[ $names == - ]] || echo "${names//,/ }"
}

# Takes Debian's names, whatever the system.
install_packages() {
  local manager package names wanted=() unknown=() missing
  manager=$(package_manager)
  for package; do
    if names=$(native_names "$manager" "$package"); then
      read -ra names <<<"$names"
      wanted+=("${names[@]}")
    else
      unknown+=("$package")
    fi
  done
  if ((${#unknown[@]})) && [[ ! -f $build_dir/build.ninja ]]; then
    say "Install this system's equivalents of these Debian packages: ${unknown[*]}"
  fi
  ((${#wanted[@]})) || return 0
  mapfile -t missing < <("missing_with_$manager" "${wanted[@]}")
  ((${#missing[@]})) || return 0

  say "Installing missing packages with $manager: ${missing[*]}"
  ((EUID == 0)) || has_command sudo ||
    die "That needs root, and there is no sudo. Install them as root, then try again."
  "install_with_$manager" "${missing[@]}" >&2 </dev/null ||
    die "The installation failed. Install the packages named above, then try again."
}

has_pocl() {
  local manager
  manager=$(package_manager)
  [[ $manager && -z $("missing_with_$manager" "$(native_names "$manager" "$driver_package")") ]]
}

# Installs PoCL unless there is an OpenCL device whose type starts with $1 (empty for any).
install_driver() {
  if ! has_pocl && [[ $(clinfo --raw 2>/dev/null) != *"CL_DEVICE_TYPE_$1"* ]]; then
    say "Found no OpenCL ${1:+$1 }device. PoCL runs OpenCL on the CPU."
    install_packages "$driver_package"
  fi
}

prepare_to_run() {
  install_packages "${program_packages[@]}"
  install_driver ""
}

prepare_to_test() {
  install_packages "${program_packages[@]}" "${test_packages[@]}" "${packaging_packages[@]}" \
    "${package_test_packages[@]}" "${fuzz_packages[@]}"
  install_driver CPU
}

# With an argument, also installs the peers that the program and the harness do not need.
prepare_to_bench() {
  install_packages "${program_packages[@]}" "${bench_packages[@]}" ${1:+"${peer_packages[@]}"}
  install_driver ""
}

prepare_to_package() {
  [[ $(package_manager) == apt ]] || die "Debian packages are built on Debian, or a system like it."
  install_packages "${program_packages[@]}" "${packaging_packages[@]}"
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
