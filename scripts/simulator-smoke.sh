#!/usr/bin/env bash
# Proves Glance on a real simulator or emulator.
#
#   simulator-smoke.sh [ios|android]              the Settings app: pixels, dark mode, the tree, steps
#   simulator-smoke.sh ios|android FILE [LINK]    your React Native or Flutter app, which is running
#
# FILE is a source file that the app imports. It is broken for a moment, and put back.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
platform=${1:-ios} file=${2:-} link=${3:-}
scratch=$(mktemp -d)
export GLANCE_HOME=$scratch/home
glance() { node "$checkout/bin/glance.cjs" "$@"; }

# expect VERDICT WORDS COMMAND...: both are patterns, and the words are sought in all of the answer.
expect() {
  local check
  check=$(glance "${@:3}" --json || true)
  echo "$check"
  jq -r .verdict <<<"$check" | grep -Eqx "$1" && grep -Eq "$2" <<<"$check"
}
examine() { (glance doctor --json || true) | jq -r '.findings[] | select(.id == "phone") | .status + " " + .detail'; }

if [ "$platform" = ios ]; then
  device=$(xcrun simctl list devices available -j |
    jq -r '[.devices | to_entries[] | select(.key | contains(".iOS-")) | .value[]
      | select(.name | startswith("iPhone"))] | sort_by(.state != "Booted")[0].udid')
  scheme() { xcrun simctl ui "$device" appearance "$@"; }
  open_settings() { xcrun simctl launch "$device" com.apple.Preferences; }
  light=light dark=dark row=General
  xcrun simctl bootstatus "$device" -b
else
  device=${ANDROID_SERIAL:-$(adb get-serialno)}
  scheme() { adb -s "$device" exec-out "cmd uimode night $*" | sed 's/Night mode: //'; }
  open_settings() { adb -s "$device" exec-out 'am start -W -a android.settings.SETTINGS'; }
  light=no dark=yes row=Apps
fi
was=$(scheme)
trap '[ ! -f "$scratch/source" ] || cp "$scratch/source" "$file"; glance stop; scheme "$was"' EXIT
glance config target "$device"

if [ -n "$file" ]; then
  file=$(cd "$(dirname "$file")" && pwd)/$(basename "$file")
  cd "$(dirname "$file")"
  examine | tee "$scratch/examined"
  grep -q 'app is connected' "$scratch/examined"
  grep -q '^Installed: ' "$scratch/examined"
  glance baseline
  cp "$file" "$scratch/source"
  echo ')(' >>"$file"
  expect ERROR_SCREEN "Metro failed to build .*$(basename "$file"):[0-9]|could not hot-reload" check
  cp "$scratch/source" "$file"
  expect 'NO_CHANGE|PASS' . check
  [ -z "$link" ] || expect 'NO_BASELINE|BROKEN' . look --route "$link"
  echo 'Proved: the bundler, the install, and any link.'
  exit
fi

# In a web project, as this checkout is, Glance looks for no phone.
cd "$scratch"
scheme "$light"
open_settings
sleep 20
glance baseline --json | jq -e --arg device "$device" '.target.device_id == $device'
expect NO_CHANGE . check
scheme "$dark"
expect PASS . check
scheme "$light"
expect NO_BASELINE '"dark"' look --scheme dark
[ "$(scheme)" = "$light" ]
echo 'Proved: pixels and dark mode.'

examine | tee "$scratch/examined"
if grep -q 'Neither AXe nor idb' "$scratch/examined"; then exit; fi
grep -q '^ok ' "$scratch/examined"
expect NO_BASELINE 'No defects were found' look --step "click ${GLANCE_SMOKE_ROW:-$row}"
expect NO_BASELINE 'No defects were found' look --step back --step "wait ${GLANCE_SMOKE_ROW:-$row}"
echo 'Proved: the tree and steps.'
