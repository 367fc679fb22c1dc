# shellcheck shell=bash
# Debian's source packages, which stand in for the repositories of cmake/dependencies.cmake.
# Debian 13 has the version that is pinned there, but of fmt an older one.

sources=${root:?}/build/sources

# Prints the name of a package's source in Debian.
debian_source_of() {
    case $1 in
    hwy) echo highway ;;
    fmt) echo fmtlib ;;
    SDL2 | epoxy | yaml) echo "lib${1,,}" ;;
    TBB) echo onetbb ;;
    *) tr 'A-Z_' 'a-z-' <<<"$1" ;;
    esac
}

# Unpacks each named package into $sources/NAME, without Debian's patches. It takes them from the
# system's own mirror, and changes none of apt's settings.
fetch_sources() (
    mkdir -p "$sources"/apt/{lists/partial,parts}
    cd "$sources/apt" || return
    local name has_lists=false
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o "Dir::Cache=$PWD"
        -o "Dir::Etc::SourceParts=$PWD/parts" -o "Dir::State::Lists=$PWD/lists"
        -o APT::Sandbox::User=root -o "DPkg::Source-Options=--no-check -x --skip-patches")
    for name; do
        [[ ! -d $sources/$name ]] || continue
        if ! $has_lists; then
            # shellcheck disable=SC2016 # apt expands it.
            apt-get indextargets --format 'deb-src $(REPO_URI) trixie main' 'Created-By: Packages' \
                'Label: Debian' 'Component: main' | sort -u >sources.list
            "${apt[@]}" update >&2
            has_lists=true
        fi
        rm -rf download && mkdir download
        (cd download && "${apt[@]}" --only-source source "$(debian_source_of "$name")" >/dev/null)
        mv download/*/ "$sources/$name"
    done
)

# Sets `source_flags`, with which CMake builds the named packages from those sources.
use_sources() {
    local name
    fetch_sources "$@"
    source_flags=()
    for name; do source_flags+=("-DFETCHCONTENT_SOURCE_DIR_${name^^}=$sources/$name"); done
}

core_packages=(hwy fmt RapidJSON fast_float xxhash)

use_core_sources() { use_sources "${core_packages[@]}"; }
