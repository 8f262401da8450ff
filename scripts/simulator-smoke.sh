#!/usr/bin/env bash
# Checks a real iOS simulator: Settings at rest is NO_CHANGE, and turned dark it is a PASS.
set -euo pipefail
cd "$(dirname "$0")/.."

GLANCE_HOME=$(mktemp -d)
export GLANCE_HOME
glance() { node bin/glance.cjs "$@"; }

udid=$(xcrun simctl list devices available -j |
  jq -r '[.devices | to_entries[] | select(.key | contains(".iOS-")) | .value[]
    | select(.name | startswith("iPhone"))][0].udid')
trap 'glance stop; xcrun simctl shutdown "$udid"' EXIT
xcrun simctl bootstatus "$udid" -b
xcrun simctl ui "$udid" appearance light
xcrun simctl launch "$udid" com.apple.Preferences
sleep 20

expect() {
  local check
  check=$(glance check --json || true)
  echo "$check"
  [ "$(jq -r .verdict <<<"$check")" = "$1" ]
}

glance doctor
glance baseline --json | jq -e --arg udid "$udid" '.target.device_id == $udid'
expect NO_CHANGE
xcrun simctl ui "$udid" appearance dark
expect PASS
