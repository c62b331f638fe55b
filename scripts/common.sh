# What the other scripts share: installing packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_folder=$root/build

build_packages=(
    g++ cmake ninja-build pkg-config binutils-m68k-linux-gnu binutils-z80
    libsdl2-dev libimgui-dev libstb-dev libgl-dev libgl1-mesa-dri libfontconfig-dev
    fonts-dejavu-core libsamplerate0-dev libpng-dev zlib1g-dev libfmt-dev libcli11-dev
    nlohmann-json3-dev libdw-dev libedit-dev libarchive-dev liblua5.4-dev retroarch-dev
)
test_packages=(catch2 gcc-m68k-linux-gnu gdb-multiarch xvfb xdotool ffmpeg)
test_packages+=(zsh fish groff-base jq python3-minimal) # to try completion and the manual
sanitizer_packages=(clang libclang-rt-dev llvm)

# Without apt it only names them, and the build then says what is missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "Scarab needs your system's versions of these Debian packages: $*" >&2
        return
    fi
    local package missing=() sudo=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing: ${missing[*]}" >&2
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Microsoft's client for the Debug Adapter Protocol, which drives `scarab dap` in a test.
install_dap_client() {
    [[ ! -d $root/build/node_modules/@vscode/debugadapter-testsupport ]] || return 0
    command -v npm >/dev/null || install_packages npm
    npm install --prefix "$root/build" --no-save --no-package-lock --no-audit --no-fund \
        --ignore-scripts --silent @vscode/debugadapter-testsupport@1.68.0 >&2 ||
        echo "The test with Microsoft's client will be skipped: npm could not install it." >&2
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# Builds one target in the build folder. Further arguments go to CMake.
build() {
    local target=$1 generator=()
    shift
    if [[ ! -e $build_folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    cmake -S "$root" -B "$build_folder" --log-level=NOTICE "${generator[@]}" "$@" >&2
    cmake --build "$build_folder" --parallel "$(cores)" --target "$target" >&2
}

# The same with clang, ASan and UBSan, and these compiler flags. libstdc++'s assertions catch an
# index that leaves an array but not the struct around it, which ASan cannot see.
build_sanitized() {
    local flags="$2 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
    build "$1" -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="$flags" \
        -DSCARAB_WERROR=OFF "${@:3}"
}

# Arguments go to CTest.
run_tests() {
    ctest --test-dir "$build_folder" --parallel "$(cores)" --output-on-failure --no-tests=error "$@"
}
