#!/usr/bin/env bash
# Stands in for the Linux program in its tests, and runs broadside.exe with the same arguments.
set -euo pipefail
unset SDL_VIDEODRIVER
# In place of Linux's usual renderer, Windows' usual one.
if [[ ${SDL_RENDER_DRIVER:-} == opengl ]]; then
    export SDL_RENDER_DRIVER=direct3d
fi
if [[ -n ${XDG_DATA_HOME:-} ]]; then
    mkdir -p "$XDG_DATA_HOME/broadside"
    ln -sfn "$XDG_DATA_HOME/broadside" "$WINEPREFIX/drive_c/users/$(id -un)/AppData/Roaming/broadside"
fi
exec wine "$BROADSIDE_EXE" "$@"
