#!/usr/bin/env bash
# ./dev test checks the packages of its own build. This checks those that users get.
# needs: dpkg-dev file
set -euo pipefail
bash tests/package/check.sh install "$PWD/build"
