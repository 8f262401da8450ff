#!/usr/bin/env bash
# Proves Glance on a real simulator or emulator, and ends with a line for each claim.
#
#   simulator-smoke.sh [ios|android]              on the Settings app, in English
#   simulator-smoke.sh ios|android FILE [LINK]    on your app, which is running
#
# FILE is the source of what is on the screen. It is changed for a moment, and put back.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
platform=${1:-ios} file=${2:-} link=${3:-} results= unused=
scratch=$(mktemp -d)
export GLANCE_HOME=$scratch/home
glance() { node "$checkout/bin/glance.cjs" "$@"; }

# prove CLAIM COMMAND...: a failure does not stop the others.
prove() { if "${@:2}"; then results+="Proved: $1"$'\n'; else results+="FAILED: $1"$'\n'; fi; }

# expect VERDICT WORDS COMMAND...: both are patterns, and the words are sought in all of the answer.
expect() {
  answer=$(glance "${@:3}" --json || true)
  echo "$answer"
  jq -r .verdict <<<"$answer" | grep -Eqx "$1" && grep -Eq "$2" <<<"$answer"
}
tree_has() { grep -Fq "$1" "$(jq -r '.views[0].after_tree' <<<"$answer")"; }

examine() {
  examined=$( (glance doctor --json || true) |
    jq -r '.findings[] | select(.id == "phone") | .status + " " + .detail')
  echo "$examined"
}
has_reader() {
  [[ $examined != *'Neither AXe nor idb'* ]] || ! results+=$'Not tried: all that needs AXe or idb\n'
}

scheme_becomes() {
  local end=$((SECONDS + 30))
  until [ "$(scheme)" = "$1" ]; do [ $SECONDS -lt $end ] || return; done
}

# The step keeps the device dark until Glance has been killed.
survives_kill() {
  local pid
  pid=$(glance status --json | jq -e .pid) || return
  glance look --scheme dark --step 'wait nothing of the kind' >/dev/null 2>&1 &
  scheme_becomes "$dark" && kill -KILL "$pid" && scheme_becomes "$light"
}

try_settings() {
  # In a web project, as this checkout is, Glance looks for no phone.
  mkdir "$scratch/project" && cd "$scratch/project"
  echo "{\"appId\": \"$settings\"}" >.glance.json
  scheme "$light"
  open_settings
  sleep 20
  glance baseline --json | jq -e --arg device "$device" '.target.device_id == $device'
  prove 'a still screen' expect NO_CHANGE . check
  touch Cart.swift
  prove 'a stale build' expect NO_CHANGE 'has not been reinstalled' check
  scheme "$dark"
  prove 'a changed screen' expect PASS . check
  scheme "$light"
  prove 'dark mode' expect NO_BASELINE '"dark"' look --scheme dark
  prove 'the mode is put back' scheme_becomes "$light"

  examine
  if has_reader; then
    local sound='No defects were found' typed='50%s & $(echo 1); -2'
    prove 'the mode is put back after a kill' survives_kill
    prove 'a tap' expect NO_BASELINE "$sound" look --step "click $row"
    prove 'going back' expect NO_BASELINE "$sound" look --step back --step "wait $row"
    prove 'exact words' tree_has "$row"
    expect '.*' . look --step 'click Search' --step "fill Search=$typed" || true
    prove 'typing' tree_has "$typed"
  fi

  open_settings
  sleep 3
  glance baseline
  crash "$settings"
  prove 'a crash, from its log' expect ERROR_SCREEN 'crashed: ' check
}

# edit COMMAND...: takes a baseline of the app as it was, and gives FILE what COMMAND makes of it.
edit() {
  cp "$scratch/source" "$file"
  sleep 2
  glance baseline
  "$@" <"$scratch/source" >"$scratch/edited"
  cp "$scratch/edited" "$file"
  sleep 2
}
append() { cat && printf '\n%s\n' "$1"; }

try_react_native() {
  glance baseline
  unused=$(mktemp "$(npm prefix)/smoke-XXXXXX") && mv "$unused" "$unused.js"
  sleep 2
  prove 'a file that is not imported' expect NO_CHANGE 'Metro sent the app nothing' check
  rm "$unused.js"
  edit append ')('
  prove 'a failed build, with its line' expect ERROR_SCREEN "failed to build .*$place" check
  if has_reader; then
    local alert="require('react-native').Alert.alert"
    edit append "$alert('Вітаємо', 'Привіт, ' + {}.name);"
    prove 'junk, in exact words' expect BROKEN 'Привіт, undefined' check
    expect '.*' . look --step 'click OK' || true
    edit append "$alert('Вибачте', 'app.CartError: порожньо\\nat a.b(B.kt:1)\\nat a.c(C.kt:2)');"
    prove 'a crash page' expect ERROR_SCREEN 'CartError: порожньо' check
    expect '.*' . look --step 'click OK' || true
  fi
  edit append "console.error('smoke');"
  prove "the app's errors, from React Native 0.85" expect '.*' 'The app reported .*smoke' check
}

try_flutter() {
  local build='s/Widget build(BuildContext [a-z_]*) {/&'
  edit append ')('
  prove 'a compile error, with its line' expect ERROR_SCREEN "failed to build .*$place" check
  edit sed "$build throw StateError('smoke');/"
  prove 'an exception, with its line' expect ERROR_SCREEN "exception at .*$place" check
  edit sed "$build return Row(children: [SizedBox(width: 9999, height: 9)]);/"
  prove 'an overflow, with its line' expect '.*' "overflowed.*$place|$place.*overflowed" check
}

try_native() {
  edit append '// smoke'
  prove 'a stale build' expect NO_CHANGE 'has not been reinstalled' check
  echo 'Rebuild and relaunch the app, then press Enter.' && read -r
  prove 'a new build' expect NO_CHANGE 'has been reinstalled' check
  [ "$platform" = android ] || return 0
  crash "$(sed -n 's/^Installed: \([^,]*\),.*/\1/p' <<<"$examined")"
  prove "a crash, also behind a handler's page" expect ERROR_SCREEN 'crashed: ' check
}

try_app() {
  file=$(cd "$(dirname "$file")" && pwd)/$(basename "$file")
  place="$(basename "$file"):[0-9]"
  cd "$(dirname "$file")"
  cp "$file" "$scratch/source"
  examine
  case $file in
  *.dart) try_flutter ;;
  *.[jt]s | *.[jt]sx) try_react_native ;;
  *) try_native ;;
  esac
  cp "$scratch/source" "$file"
  [ -z "$link" ] || prove 'a deep link' expect 'NO_BASELINE|BROKEN' . look --route "$link"
}

if [ "$platform" = ios ]; then
  device=$(xcrun simctl list devices available -j |
    jq -r '[.devices | to_entries[] | select(.key | contains(".iOS-")) | .value[]
      | select(.name | startswith("iPhone"))] | sort_by(.state != "Booted")[0].udid')
  scheme() { xcrun simctl ui "$device" appearance "$@"; }
  open_settings() { xcrun simctl launch "$device" "$settings"; }
  crash() { kill -ABRT "$(xcrun simctl launch "$device" "$1" | sed 's/.*: //')" && sleep 10; }
  light=light dark=dark settings=com.apple.Preferences row=${GLANCE_SMOKE_ROW:-General}
  xcrun simctl bootstatus "$device" -b
else
  device=${ANDROID_SERIAL:-$(adb get-serialno)}
  scheme() { adb -s "$device" exec-out "cmd uimode night $*" | sed 's/Night mode: //'; }
  open_settings() { adb -s "$device" exec-out 'am start -W -a android.settings.SETTINGS'; }
  crash() { adb -s "$device" exec-out "am crash $1" && sleep 3; }
  light=no dark=yes settings=com.android.settings row=${GLANCE_SMOKE_ROW:-Apps}
fi

clean_up() {
  [ ! -f "$scratch/source" ] || cp "$scratch/source" "$file"
  [ -z "$unused" ] || rm -f "$unused.js"
  glance stop || true
  scheme "$was" >/dev/null
  printf %s "$results"
}
was=$(scheme)
trap clean_up EXIT
glance config target "$device"
if [ -n "$file" ]; then try_app; else try_settings; fi
[[ $results != *FAILED* ]]
