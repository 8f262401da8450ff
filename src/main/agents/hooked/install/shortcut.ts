// The launcher's shortcut for the hooks around a tool, where two starts of Node would cost every
// call three times one. It serves only the usual case, and leaves all else to `glance hook`:
// starting or replacing the app, an app that has been silent, a long result, Cursor, the switches.
import { GRACE_MS, LIMIT_MS, SILENCE_FILE } from '../limits.ts';

const limitsOf = (ms: number): string => `limit=${ms} wait=${(ms + GRACE_MS) / 1000}`;

/** `shortcut AGENT MOMENT` prints the answer to the hook in `$payload`, or fails. */
export const SHORTCUT = `shortcut() {
  case $2 in
    before) ${limitsOf(LIMIT_MS.before)} ;;
    after) ${limitsOf(LIMIT_MS.after)} ;;
    *) return 1 ;;
  esac
  silence=$GLANCE_HOME/${SILENCE_FILE}
  [ -z "$GLANCE_OFF$EYES_OFF" ] && [ ! -e "$silence" ] || return
  case $payload in *'"cursor_version"'*) return 1 ;; esac

  record=
  read -r record < "$GLANCE_HOME/app.json"
  # A copied data folder has a record that leads to the original's app.
  case $record in *"\\"data_dir\\":\\"$GLANCE_HOME\\""*) ;; *) return 1 ;; esac
  build=
  read -r build < "$build_file"
  case $record in *"\\"build\\":\\"$build\\""*) ;; *) return 1 ;; esac
  pid=\${record#*'"pid":'} socket=\${record#*'"socket":"'}
  pid=\${pid%%[!0-9]*} socket=\${socket%%'"'*}
  [ -O "$socket" ] || return

  now=$(date +%s%3N) || return
  # Only GNU's date tells milliseconds.
  case $now in *[!0-9]* | ??????????) now=$(date +%s)000 ;; esac
  reply=$(exec curl -q -sf --noproxy '*' --max-time $wait --unix-socket "$socket" \\
    --data-binary @- http://localhost/hook <<END
{"agent":"$1","deadline":$((now + limit)),"payload":$payload}
END
  )
  case $?$reply in
    '0{"answer":'*) reply=\${reply#*:} && printf '%s\\n' "\${reply%?}" ;;
    # It ran out of time.
    28*) echo "$pid $((limit + ${GRACE_MS}))" > "$silence"; echo '{}' ;;
    *) return 1 ;;
  esac
}`;
