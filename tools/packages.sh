# shellcheck shell=bash
# The Debian packages that each tool needs, and a way to install those that are missing. Sourced by the other tools.

# shellcheck disable=SC2034
{
    library_packages=(pkg-config libyaml-dev libpng-dev libjpeg-dev libwebp-dev libgif-dev liblcms2-dev
        libexpat1-dev librsvg2-2 libpango1.0-dev libfreetype-dev
        libfontconfig-dev libjansson-dev libminizip-dev fonts-inter fonts-material-design-icons-iconfont
        fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji fonts-dejavu-core)
    # Other distributions name their packages otherwise, so there the libraries are looked for by these names.
    pkg_config_names=(yaml-0.1 libpng16 libjpeg libwebp libwebpdemux libwebpmux lcms2 expat librsvg-2.0 pangocairo
        pangoft2 harfbuzz freetype2 fontconfig jansson minizip sdl2 libwebsockets libqrencode)
    build_packages=("${library_packages[@]}" libsdl2-dev libgl1-mesa-dri libdecor-0-plugin-1-cairo
        libwebsockets-dev libqrencode-dev xdg-utils)
    # The C library and the compiler's helper functions that the player for web pages is linked with.
    player_packages=(wasi-libc libclang-rt-dev-wasm32)
    # Other programs that make the tests' input, and check their output.
    checking_packages=(imagemagick ffmpeg gifsicle python3-numpy python3-pil python3-fonttools python3-brotli)
    test_packages=("${checking_packages[@]}" weston xvfb xdotool x11-apps python3-xlib x11-xkb-utils procps
        chromium python3-jsonschema python3-yaml dpkg-dev git man-db zsh fish locales strace
        neovim python3-websocket zbar-tools iproute2 firefox-esr librlottie0-1 python3-pip)
    bench_packages=(valgrind python3-websocket time xvfb chromium ffmpeg gifsicle python3-numpy python3-pil python3-pip)
}

# Names the libraries and the fonts that are missing, on a system without Debian's packages.
report_missing() {
    local name missing=()
    for name in "${pkg_config_names[@]}"; do
        pkg-config --exists "$name" 2>/dev/null || missing+=("$name")
    done
    # giflib comes with no file for pkg-config.
    echo '#include <gif_lib.h>' | clang -E - >/dev/null 2>&1 || missing+=(giflib)
    ((${#missing[@]} == 0)) ||
        echo "Install the development packages of these libraries, as pkg-config names them: ${missing[*]}" >&2
    for name in Inter "Material Icons"; do
        [[ -n $(fc-list "$name" 2>/dev/null) ]] || echo "Install the font $name." >&2
    done
}

install_missing() {
    local missing=() package elevate=()
    if ! command -v dpkg-query >/dev/null; then
        report_missing
        return
    fi
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | head -n 1) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || elevate=(sudo)
    "${elevate[@]}" apt-get update -qq >&2
    "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" \
        </dev/null >&2
}

# Builds the program for release if any source is newer than it. All that it prints goes to standard error.
build_lamina() {
    local root=$1 stamp=$1/.build/release/lamina.built
    if ! command -v swift >/dev/null; then
        echo "Lamina needs Swift 6.2 or later: see https://www.swift.org/install/linux/" >&2
        return 1
    fi
    if [[ -x $root/.build/release/lamina && -e $stamp && -z $(find "$root/Sources" "$root/Package.swift" -newer "$stamp" -print -quit) ]]; then
        return
    fi
    echo "Building Lamina; the first time takes a few minutes." >&2
    # The package manager warns of a flag of pkg-config's that it drops, and the linker of a call in Foundation.
    swift build --package-path "$root" -c release --product lamina 2>&1 | { grep -vE 'prohibited flag|mktemp' || true; } >&2
    touch "$stamp"
}

# Puts the built program and its files under a prefix. The last argument is zsh's folder for completions there.
install_lamina() {
    local root=$1 prefix=$2 share=$2/share
    install -D -m 755 "$root/.build/release/lamina" "$prefix/bin/lamina"
    "$root/tools/build-player"
    install -D -m 644 "$root/.build/wasm/player.wasm.gz" "$share/lamina/player.wasm.gz"
    install -D -m 644 "$root/LICENSE" "$share/doc/lamina/copyright"
    mkdir -p "$share"/{man/man1,bash-completion/completions,"zsh/$3",fish/vendor_completions.d}
    "$prefix/bin/lamina" help --man >"$share/man/man1/lamina.1"
    "$prefix/bin/lamina" completions bash >"$share/bash-completion/completions/lamina"
    "$prefix/bin/lamina" completions zsh >"$share/zsh/$3/_lamina"
    "$prefix/bin/lamina" completions fish >"$share/fish/vendor_completions.d/lamina.fish"
}
