#!/bin/sh
# Puts narrviz in this user's application menu and opens .narrviz files with it.
# The program stays in this folder: run this again after moving it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}

install -Dm644 "$here/icon.svg" "$share/icons/hicolor/scalable/apps/narrviz.svg"
install -Dm644 "$here/narrviz.xml" "$share/mime/packages/narrviz.xml"
mkdir -p "$share/applications"
{
    grep -v '^Exec=' "$here/narrviz.desktop"
    printf 'Exec="%s/narrviz" %%f\n' "$here"
} >"$share/applications/narrviz.desktop"

if command -v update-mime-database >/dev/null; then update-mime-database "$share/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$share/applications"; fi
echo "narrviz is in your application menu."
