#!/usr/bin/env bash
# Checks a real iOS simulator: Settings at rest is NO_CHANGE, and turned dark it is a PASS.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
# In a web project, as this checkout is, Glance looks for no phone.
cd "$(mktemp -d)"

GLANCE_HOME=$(mktemp -d)
export GLANCE_HOME
glance() { node "$checkout/bin/glance.cjs" "$@"; }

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

# For the log only: no agent is connected here, so it need not be green.
glance doctor || true
glance baseline --json | jq -e --arg udid "$udid" '.target.device_id == $udid'
expect NO_CHANGE
xcrun simctl ui "$udid" appearance dark
expect PASS
