# shellcheck shell=bash
# What each ./dev command needs from the system, and how it gets there.

declare -A debian_packages=(
  [build]='gcc libc6-dev meson pkgconf gettext libadwaita-1-dev libgtksourceview-5-dev libpng-dev
           libxml2-utils desktop-file-utils shared-mime-info
           adwaita-icon-theme librsvg2-common fonts-cantarell fonts-dejavu-core'
  [test]='xvfb xauth locales appstream groff-base librsvg2-bin poppler-utils ghostscript
          fonts-noto-core fonts-noto-cjk'
  [test-wayland]='sway wtype'
  [test-install]='git xz-utils dbus at-spi2-core python3-pyatspi xdotool'
  [lint]='clang-format clang-tidy shellcheck mypy'
  [bench]='xvfb xauth time dicelab python3-numpy libopenblas0-serial'
  [fuzz]='clang libclang-rt-dev llvm'
  [flatpak]='flatpak flatpak-builder elfutils ca-certificates librsvg2-common'
)

# Debian 12 or later. Testing and unstable have no version number.
is_debian() (
  # shellcheck source=/dev/null
  . /etc/os-release 2>/dev/null && [[ $ID == debian && ${VERSION_ID:-12} -ge 12 ]]
)

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

apt_install() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "Some packages are missing. As root, run:" "  apt-get install $*"
    apt=(sudo "${apt[@]}")
  fi
  say "Installing $*"
  # One unreachable source should not stop an installation from the others.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install --yes --no-install-recommends "$@" >&2
}

can_build() {
  hash cc meson ninja msgfmt xmllint update-desktop-database 2>/dev/null &&
    pkg-config --exists 'gtk4 >= 4.8' 'libadwaita-1 >= 1.2' gtksourceview-5 libpng 2>/dev/null
}

name_packages() {
  local group names
  for group; do
    if [[ $group != build ]]; then
      read -rd '' -a names <<<"${debian_packages[$group]}" || true
      say "This also needs what Debian calls: ${names[*]}"
    elif ! can_build; then
      die "Pipsmith needs a C compiler, Meson 1.0, gettext, xmllint, desktop-file-utils, and the" \
        "development files of GTK 4.8, libadwaita 1.2, GtkSourceView 5 and libpng 1.6, or later versions." \
        "  Ubuntu: sudo apt install gcc meson gettext libadwaita-1-dev libgtksourceview-5-dev libpng-dev libxml2-utils desktop-file-utils" \
        "  Fedora: sudo dnf install gcc meson gettext libadwaita-devel gtksourceview5-devel libpng-devel libxml2 desktop-file-utils" \
        "  Arch:   sudo pacman -S --needed base-devel meson glib2-devel libadwaita gtksourceview5 libpng desktop-file-utils"
    fi
  done
}

# need GROUP…: installs what is missing on Debian, and names the packages elsewhere.
need() {
  local group package missing=()
  if ! is_debian; then
    name_packages "$@"
    return
  fi
  for group; do
    for package in ${debian_packages[$group]}; do
      is_installed "$package" || missing+=("$package")
    done
  done
  ((${#missing[@]} == 0)) || apt_install "${missing[@]}"
}
