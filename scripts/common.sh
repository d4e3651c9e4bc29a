# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the root of the checkout.

set -euo pipefail
CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.."

# Libraries of which some code is compiled into the program. scripts/package ships their licences.
compiled_in_packages=(libvulkan-dev libvulkan-volk-dev libglm-dev nlohmann-json3-dev libstb-dev libcli11-dev libfmt-dev
  libdraco-dev libwebp-dev libimgui-dev fonts-inter)
# shellcheck disable=SC2034
build_packages=(g++ cmake ninja-build ccache pkg-config glslc "${compiled_in_packages[@]}"
  libtbb-dev libmeshoptimizer-dev libspng-dev libzstd-dev libxxhash-dev libembree-dev libopenexr-dev libglfw3-dev)
# shellcheck disable=SC2034
driver_packages=(libvulkan1 mesa-vulkan-drivers)
# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev vulkan-validationlayers ffmpeg xvfb xdotool x11-xserver-utils libx11-dev
  python3)
# shellcheck disable=SC2034
deb_packages=(dpkg-dev file)

say() { printf '%s\n' "$*" >&2; }

is_debian_12() {
  # shellcheck source=/dev/null
  [[ -r /etc/os-release && $(. /etc/os-release && echo "${ID-} ${VERSION_ID-}") == "debian 12" ]]
}

# On Debian 12, installs those of the packages that are missing. Elsewhere, lists them.
need_packages() {
  if ! is_debian_12; then
    say "This is not Debian 12, so nothing is installed for you. You need your system's versions of:"
    say "  $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    # shellcheck disable=SC2016
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
      exit 1
    fi
    as_root=(sudo)
  fi
  say "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}" >&2
}

# Installs the locked packages of each folder given, unless they are there.
need_node_modules() {
  # Node.js from another source brings its own npm, which conflicts with Debian's.
  command -v npm >/dev/null || need_packages nodejs npm ca-certificates
  local folder
  for folder in "$@"; do
    [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] && continue
    say "Installing with npm, into $folder"
    npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund
  done
}

# Builds build/release/sylva alone. A new build folder leaves out the tests, so that their libraries are not needed.
build_program() {
  [[ -f build/release/build.ninja ]] || cmake --preset release -DSYLVA_TESTS=OFF >&2
  cmake --build --preset release --target sylva >&2
}
