#!/bin/sh
# A stand-in for `xcrun simctl`. It is copied into a folder whose files hold its state.
state=$(dirname "$0")
read -r fault <"$state/fault"
read -r latency <"$state/latency"
echo "$*" >>"$state/calls"

case $fault in
hang) sleep 600 & echo $$ $! >>"$state/pids" && wait ;;
crash) kill -s SEGV $$ ;;
flood) exec cat /dev/zero ;;
no-xcode)
  echo 'xcrun: error: unable to find utility "simctl", not a developer tool or in PATH' >&2
  exit 72
  ;;
esac

if [ "$*" = 'simctl list devices booted -j' ]; then exec cat "$state/devices.json"; fi
if [ "$1 $2 $3 $4" = 'devicectl device info displays' ]; then
  [ "$fault" != no-devicectl ] || exit 64
  for file; do :; done
  exec cp "$state/displays.json" "$file"
fi
if ! grep -q "\"$3\"" "$state/devices.json"; then
  echo 'An error was encountered processing the command (domain=com.apple.CoreSimulator.SimError, code=405):' >&2
  echo 'Unable to lookup in current state: Shutdown' >&2
  exit 149
fi

case "$2 $4" in
'spawn launchctl') cat "$state/launchctl" ;;
'ui appearance' | openurl*) exec "$state/app" "$@" ;;
get_app_container*) echo "$state/Shop.app" ;;
'io screenshot')
  for file; do :; done
  [ ! -f "$state/app" ] || "$state/app" "$@"
  case $fault:$file in
  *:- | *:/dev/*)
    echo 'An error was encountered processing the command (domain=NSCocoaErrorDomain, code=513)' >&2
    exit 1
    ;;
  no-surface-once:*)
    echo >"$state/fault"
    echo 'Timeout waiting for screen surfaces' >&2
    exit 60
    ;;
  truncate:*) head -c 100 "$state/screen.png" >"$file" ;;
  blink:*) cp "$state/blink-$(($(grep -c screenshot "$state/calls") % 2)).png" "$file" ;;
  *) cp "$state/screen.png" "$file" ;;
  esac
  # Of a foldable's panels it takes the inner one unless told, and one that is off is black.
  if [ -f "$state/lit" ]; then
    case $5 in --display=*) panel=${5#*=} ;; *) panel=LCD-1 ;; esac
    [ "$panel" = "$(cat "$state/lit")" ] || cp "$state/black.png" "$file"
  fi
  sleep "$latency"
  echo 'Note: No display specified. Defaulting to display: LCD' >&2
  echo "Wrote screenshot to: $file" >&2
  ;;
*) echo "Unrecognized subcommand: $2" >&2 && exit 64 ;;
esac
