# shellcheck shell=bash
# What the scripts share. Nothing here changes the caller's directory, reads standard input or
# writes to standard output.
set -euo pipefail

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)

# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

# Runs CMake in the repository's root, where the presets are, and one call at a time.
run_cmake() (
    cd "$root"
    if command -v flock >/dev/null; then
        mkdir -p build
        exec 9>build/lock
        flock 9
    fi
    cmake "$@" </dev/null |
        { grep --line-buffered -vE 'Re-checking globbed directories|no work to do' || true; } >&2
)

configure() { run_cmake --preset "$1" --log-level=WARNING; }

build() { run_cmake --build --preset "$1"; }

processors() { getconf _NPROCESSORS_ONLN; }

# Runs a preset's tests, with any further arguments for ctest. The results go to standard output.
run_tests() (
    cd "$root"
    ctest --parallel "$(processors)" --preset "$@"
)

# Whether build/release is configured with each of these options on.
has_options() {
    local option
    [[ -f $root/build/release/build.ninja ]] || return
    for option; do
        grep -qE "^$option:BOOL=(ON|TRUE)$" "$root/build/release/CMakeCache.txt" || return
    done
}

# Brings build/release/bin/motes up to date, quickly if it already is.
build_program() {
    install_packages run
    has_options MOTES_APPS || configure release
    build release
}

# Likewise build/release/bin/motes-demo.
build_demos() {
    install_packages run
    has_options MOTES_GL MOTES_DEMOS || run_cmake --preset release -DMOTES_DEMOS=ON --log-level=WARNING
    run_cmake --build build/release --target motes-demo
}
