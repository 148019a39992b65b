#!/usr/bin/env bash
# The seeded tests that ./dev test runs briefly, at full length.
set -euo pipefail
./dev test -R '^io_hazards$'
cd build-test/tests
{ BROADSIDE_ROUNDS=2000 ./io_hazards && BROADSIDE_ROUNDS=300 ./keel_fleet_lines; } &
squadrons=$!
status=0
BROADSIDE_ROUNDS=200 ./app_random || status=1
BROADSIDE_ROUNDS=50 ./app_agreement || status=1
wait $squadrons && exit $status
