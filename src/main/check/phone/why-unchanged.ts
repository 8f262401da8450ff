// Why an edit has not reached a phone, where the device or its bundler can tell.
import { plain } from '../../../shared/text.ts';
import { NOTHING_CHANGED } from '../../../shared/user-wording.ts';
import { NATIVE_FILE } from '../../judge/no-change/index.ts';
import type { SizedJudgement } from '../../judge/types.ts';
import { nameFiles } from '../../views/names.ts';
import type { Camera } from '../camera.ts';
import type { Subject } from '../subject.ts';

type Cause = Pick<SizedJudgement, 'advice'> & { text: string };

const SHOW_IT =
  'Check again with the route or the steps (such as "click Settings") that show the edit';

export async function explainUnchanged(
  judgement: SizedJudgement,
  camera: Camera,
  subject: Subject,
): Promise<SizedJudgement> {
  const cause = (await staleBuild(camera, subject)) ?? (await notSent(camera, subject));
  if (!cause) return judgement;
  return {
    ...judgement,
    reason: `${NOTHING_CHANGED} ${cause.text}`,
    advice: cause.advice,
    explained: true,
  };
}

/** File times would refuse valid builds, so the install itself is compared with the baseline's. */
async function staleBuild(
  { target, device, signal }: Camera,
  { files }: Subject,
): Promise<Cause | undefined> {
  const was = device?.install;
  if (!was || !files.some((file) => NATIVE_FILE.test(file))) return undefined;
  const now = await target.phone!.controls.installOf(was.app, signal).catch(() => undefined);
  if (!now) return undefined;
  const app = plain(was.app, 80);
  return now === was.id
    ? {
        text: `${app} has not been reinstalled since the edit.`,
        advice: 'Rebuild and relaunch the app, then check again.',
      }
    : {
        text: `${app} has been reinstalled since the first of these edits.`,
        advice: `${SHOW_IT}, or rebuild if you have edited since.`,
      };
}

async function notSent(
  { linking }: Camera,
  { files, editedLines }: Subject,
): Promise<Cause | undefined> {
  const link = linking?.link;
  const lines = await editedLines;
  // Metro also sends nothing for a file that was written as it was.
  const differs = (file: string) => {
    const { removed, added } = lines.get(file) ?? { removed: '', added: file };
    return removed !== added;
  };
  if (link?.hasReloaded && files.some((file) => file.endsWith('.dart')))
    return {
      text: 'The app has hot-reloaded.',
      advice: `${SHOW_IT}. A change to main() or to initial state needs a hot restart.`,
    };
  const unsent = files.filter((file) => link?.hasPassedOver?.(file) && differs(file));
  if (unsent.length === 0) return undefined;
  return {
    text: `Metro sent the app nothing for ${nameFiles(unsent)}: the app does not import that, or has yet to load it.`,
    advice:
      unsent.length < files.length
        ? `${SHOW_IT}, or import it where it should show.`
        : 'Import it where it should show.',
  };
}
