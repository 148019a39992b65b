#!/usr/bin/env bash
# The seeded squadrons, by the thousand. ./dev test runs a few dozen of each.
set -euo pipefail
./dev test -R '^io_hazards$'
BROADSIDE_ROUNDS=2000 build-test/tests/io_hazards &
scenes=$!
BROADSIDE_ROUNDS=1000 build-test/tests/keel_fleet_lines
wait $scenes
