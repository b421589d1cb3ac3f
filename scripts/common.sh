# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: moves to the checkout, and installs Debian packages.

set -euo pipefail
cd -P "$(dirname "${BASH_SOURCE[0]}")/.."

build_packages=(g++ cmake ninja-build libcli11-dev libfmt-dev libxxhash-dev nlohmann-json3-dev
  libdw-dev libelf-dev libiberty-dev libprotozero-dev libsqlite3-dev libyaml-cpp-dev libzstd-dev
  ocl-icd-opencl-dev libze-dev zlib1g-dev)
driver_packages=(pocl-opencl-icd intel-opencl-icd libigc-tools)
test_packages=(libclblast-dev libgtest-dev libgmock-dev librapidcheck-dev make mpich oclgrind pkgconf procps
  chromium chromium-driver python3-selenium)
# The AddressSanitizer of Debian 12's default Clang hangs in a child that is forked while another
# thread allocates.
sanitizer_packages=(clang-22 libclang-rt-22-dev llvm-22)
lint_packages=(black clang clang-format clang-tidy-22 flake8 git mypy node-typescript shellcheck)

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "Not a Debian system. Going on, assuming that it has the equivalents of: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing missing packages: ${missing[*]}" >&2
  {
    flock 9 # Two scripts may run at once, and apt may not.
    as_root apt-get update -qq || echo "Some package lists are stale. Trying with those." >&2
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
  } 9<scripts/common.sh
}

# install_from_conda PREFIX PACKAGE...
install_from_conda() {
  if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba, to install from conda-forge: ${*:2}" >&2
    return 1
  fi
  micromamba create --yes --quiet --prefix "$1" --channel conda-forge "${@:2}"
}

# Debian 12's sanitizers do not start under the address randomisation of newer kernels.
without_random_addresses() { setarch "$(uname -m)" --addr-no-randomize "$@"; }
