import { randomUUID } from 'node:crypto';
import { GlanceError } from '../../../shared/errors.ts';
import { plain } from '../../../shared/text.ts';
import { quoteForShell } from '../../system/shell.ts';
import { type Controls, KEYS, type Point } from '../phone/controls.ts';
import { callTool, PROBE_LIMIT_MS } from '../tool.ts';
import { parseHierarchy } from './hierarchy.ts';

/** A dump waits up to 10 s for the screen to rest. */
const DUMP_LIMIT_MS = 13_000;
const SWIPE_MS = 600;
/** A dump would be refused by the first, and would suspend the second. */
const HOLDER = /\bUi Automation\[|[sS]ervices:\s*\{\s*Service\[/;
const PACKAGE = /^[\w.]+$/;

export function androidControls(serial: string): Controls {
  const shell = async (command: string, signal: AbortSignal, limit?: number) =>
    String(await callTool('adb', ['-s', serial, 'exec-out', command], signal, limit));
  /** It prints nothing unless it is refused, and its trace may repeat what was typed. */
  const input = async (words: string, signal: AbortSignal) => {
    const refusal = /\w*Exception|not found/.exec(await shell(`input ${words}`, signal))?.[0];
    if (refusal) throw new GlanceError(`Android refused the input (${refusal}).`);
  };
  const place = ({ x, y }: Point) => `${Math.round(x)} ${Math.round(y)}`;

  return {
    hasReader: () => Promise.resolve(true),

    async read(signal) {
      if (HOLDER.test(await shell('dumpsys accessibility', signal, PROBE_LIMIT_MS))) {
        throw new GlanceError('Another tool or a screen reader is using its accessibility.');
      }
      const file = `/data/local/tmp/glance-${randomUUID()}.xml`;
      const command = `uiautomator dump --compressed ${file} >/dev/null && cat ${file}; rm -f ${file}`;
      const output = await shell(command, signal, DUMP_LIMIT_MS);
      const elements = parseHierarchy(output);
      if (elements) return elements;
      const cause = output.includes('<') ? 'it was cut short' : plain(output.split('\n')[0]!, 120);
      throw new GlanceError(`uiautomator gave no tree${cause && ` (${cause})`}.`);
    },

    tap: (at, signal) => input(`tap ${place(at)}`, signal),
    swipe: (from, to, signal) => input(`swipe ${place(from)} ${place(to)} ${SWIPE_MS}`, signal),
    press: (keys, signal) =>
      input(`keyevent ${keys.map((key) => KEYS[key].android).join(' ')}`, signal),
    back: (signal) => input('keyevent 4', signal),

    async type(text, signal) {
      // `%s` stands for a space and has no escape, so a real one is typed in two goes.
      for (const piece of text.split(/(?<=%)(?=s)/))
        await input(`text ${quoteForShell(piece.replaceAll(' ', '%s'))}`, signal);
    },

    async openLink(url, signal) {
      const start = `am start -W -a android.intent.action.VIEW -d ${quoteForShell(url)}`;
      const refusal = /^(?:Error|.*Exception)[^,\n]*(?:, [\w ]+)?/m.exec(
        await shell(start, signal),
      );
      if (refusal) throw new GlanceError(`${plain(refusal[0], 120)}.`);
    },

    async installOf(app, signal) {
      if (!PACKAGE.test(app)) return undefined;
      const dump = await shell(`dumpsys package ${app}`, signal, PROBE_LIMIT_MS);
      return /\blastUpdateTime=([\d: -]+\d)/.exec(dump)?.[1];
    },
  };
}
