# Sourced by tools/play and tools/test. `need GROUP...` installs whichever system packages of the
# groups build, run and test are missing. It asks first, unless it runs as root or in CI.

package_manager() {
    for manager in apt-get dnf pacman; do
        if command -v "$manager" >/dev/null; then
            echo "$manager"
            return
        fi
    done
}

packages_of() {
    case "$1 $2" in
    "apt-get build") echo "g++ pkg-config libclang-dev libasound2-dev libudev-dev" ;;
    "apt-get run") echo "libvulkan1 mesa-vulkan-drivers libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0" ;;
    "apt-get test") echo "xvfb xdotool x11-xkb-utils xclip" ;;
    "dnf build") echo "gcc-c++ pkgconf-pkg-config clang-libs clang-devel alsa-lib-devel systemd-devel" ;;
    "dnf run") echo "vulkan-loader mesa-vulkan-drivers libX11 libX11-xcb libXcursor libXi libxkbcommon-x11" ;;
    "dnf test") echo "xorg-x11-server-Xvfb xdotool setxkbmap xclip" ;;
    "pacman build") echo "gcc pkgconf clang alsa-lib systemd-libs" ;;
    "pacman run") echo "vulkan-icd-loader vulkan-radeon vulkan-intel vulkan-nouveau vulkan-swrast libx11 libxcursor libxi libxkbcommon-x11" ;;
    "pacman test") echo "xorg-server-xvfb xdotool xorg-setxkbmap xclip" ;;
    esac
}

is_installed() {
    case "$1" in
    apt-get) dpkg-query --show --showformat '${Status}\n' "$2" 2>/dev/null | grep -q 'ok installed' ;;
    dnf) rpm --query --whatprovides "$2" >/dev/null 2>&1 ;;
    pacman) pacman --deptest "$2" >/dev/null 2>&1 ;;
    esac
}

install_packages() {
    manager=$1
    shift
    as_root=sudo
    [ "$(id -u)" = 0 ] && as_root=
    case "$manager" in
    apt-get)
        # One unreachable source need not stop the others from being used.
        $as_root apt-get update -qq || true
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
        ;;
    dnf) $as_root dnf install -y "$@" ;;
    pacman) $as_root pacman --sync --needed --noconfirm "$@" ;;
    esac
}

need() {
    if ! command -v cargo >/dev/null; then
        echo "Rust is not installed. Get it from https://rustup.rs and run this again." >&2
        exit 2
    fi
    # Apple's command line tools, which Rust itself needs, have all the rest.
    [ "$(uname)" = Darwin ] && return
    manager=$(package_manager)
    if [ -z "$manager" ]; then
        echo "No apt, dnf or pacman here, so no packages were checked. See docs/building.md." >&2
        return
    fi

    missing=
    for group in "$@"; do
        for package in $(packages_of "$manager" "$group"); do
            is_installed "$manager" "$package" || missing="$missing $package"
        done
    done
    [ -z "$missing" ] && return

    echo "These packages are missing, and will be installed with $manager:$missing"
    if [ "$(id -u)" != 0 ] && [ -z "${CI:-}" ]; then
        printf 'Install them? [y/N] '
        read -r answer || answer=
        case "$answer" in
        [yY]*) ;;
        *)
            echo "Nothing was installed. Install them yourself, or run cargo directly." >&2
            exit 2
            ;;
        esac
    fi
    # shellcheck disable=SC2086 # The list is meant to be split into words.
    install_packages "$manager" $missing
}
