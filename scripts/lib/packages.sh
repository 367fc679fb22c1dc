# shellcheck shell=bash
# The Debian packages that each job needs, and the one way to install them.

# Prints the packages of each named job.
packages_for() {
    local job
    for job; do
        case $job in
        core)
            echo g++ cmake ninja-build
            echo libhwy-dev libfmt-dev rapidjson-dev libfast-float-dev libxxhash-dev
            ;;
        run)
            packages_for core
            echo pkgconf libpng-dev libjpeg-dev libtiff-dev zlib1g-dev libpugixml-dev
            echo libyaml-dev libarchive-dev
            echo libwebp-dev libcgif-dev glslang-dev spirv-tools libspirv-cross-c-shared-dev
            echo libcli11-dev libtbb-dev libsdl2-dev libimgui-dev libglm-dev libepoxy-dev libegl-dev
            echo libgl1 libgles2 libegl-mesa0 libglx-mesa0 libgl1-mesa-dri fonts-dejavu-core
            echo libvulkan-dev libvulkan1 mesa-vulkan-drivers
            echo libfontconfig-dev fonts-droid-fallback zenity
            ;;
        test)
            packages_for run
            echo libgtest-dev libgmock-dev librapidcheck-dev libvalijson-dev xvfb xauth xdotool
            echo libbox2d-dev glslang-tools godot3-runner vulkan-validationlayers
            ;;
        bench)
            packages_for core
            echo pkgconf libglm-dev libopenscenegraph-dev libirrlicht-dev libbullet-dev libchipmunk-dev
            echo libtbb-dev godot3-runner xvfb xauth
            ;;
        hosts) echo libsfml-dev libopenscenegraph-dev libirrlicht-dev ;;
        sources) echo dpkg-dev ;;
        libcxx) echo clang-19 libc++-19-dev libc++abi-19-dev ;;
        web) echo cmake ninja-build python3 ;;
        browser) echo chromium ;;
        revisions) echo git ;;
        art) echo python3 librsvg2-bin ;;
        demo-pictures) echo webp ;;
        sanitize) echo clang-19 libclang-rt-19-dev llvm-19 ;;
        lint) echo git clang-format-19 clang-tidy-22 shellcheck flake8 mypy ;;
        packages) echo git dpkg-dev file binutils python3 ;;
        platform-clang) echo clang-19 ;;
        platform-clang-cl) echo clang-tools-19 llvm-19 lld-19 ;;
        platform-no-exceptions) packages_for libcxx ;;
        platform-i686) echo g++-i686-linux-gnu ;;
        platform-aarch64) echo g++-aarch64-linux-gnu qemu-user ;;
        platform-libcxx) packages_for libcxx platform-conda ;;
        platform-conda) packages_for run && echo xvfb xauth python3 ;;
        platform-windows) packages_for platform-conda && echo g++-mingw-w64-x86-64-posix wine wine64 meson ;;
        esac
    done
}

# Installs what the named jobs lack. Where it cannot, it lists them, and leaves it to the build to
# find out whether they are there in another form.
install_packages() {
    local wanted missing as_root=()
    mapfile -t wanted < <(packages_for "$@" | tr ' ' '\n' | sort -u)
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        [[ -f ${root:?}/build/release/build.ninja && $* == run ]] ||
            echo "This needs your system's equivalents of these Debian packages: ${wanted[*]}" >&2
        return
    fi

    mapfile -t missing < <(printf '%s\n' "${wanted[@]}" | grep -vxFf <(
        dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null |
            sed -n 's/^installed //p'
    ))
    ((${#missing[@]} > 0)) || return 0
    if [[ $(id -u) != 0 ]]; then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
            return
        fi
        as_root=(sudo)
    fi

    echo "Installing ${missing[*]}" >&2
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    # One source that is out of reach fails the update, and need not fail the install.
    "${apt[@]}" update </dev/null >&2 || true
    "${apt[@]}" install -y --no-install-recommends --no-remove "${missing[@]}" </dev/null >&2
}
