// Why a Mac that has xcrun may still have no simulators. Most Macs need none, so none is a fault.
import { existsSync, readdirSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { attempt } from '../../system/attempt.ts';
import type { Problem } from '../target.ts';
import { ToolFailure } from '../tool.ts';

const NO_SIMCTL =
  /unable to find utility|no developer tools|invalid active developer path|missing DEVELOPER_DIR/i;
const NO_LICENCE = /agree(d|ing) to the Xcode.* licen[sc]e/i;

/** Whether xcrun failed only because Xcode is absent, or has never been set up. */
export const lacksXcode = (error: unknown): error is ToolFailure =>
  error instanceof ToolFailure && (NO_SIMCTL.test(error.stderr) || NO_LICENCE.test(error.stderr));

/** What someone who has Xcode can do about that failure, or about having no xcrun that works. */
export function xcodeProblems(failure?: ToolFailure): Problem[] {
  if (failure && NO_LICENCE.test(failure.stderr)) {
    const detail = "Xcode's licence has not been accepted, so its simulators cannot be used.";
    return [{ detail, fix: 'To use them, run: sudo xcodebuild -license', optional: true }];
  }
  // With no xcrun by the user's own wish, or on another system, there is nothing to mend.
  const wanted = failure || (process.platform === 'darwin' && !process.env.GLANCE_XCRUN);
  const xcode = wanted && findXcode();
  if (!xcode) return [];
  const detail = `${xcode} is not the selected developer folder, so its simulators cannot be used.`;
  const fix = `To use them, run: sudo xcode-select --switch "${xcode}"`;
  return [{ detail, fix, optional: true }];
}

function findXcode(): string | undefined {
  const apps = ['/', os.homedir()].flatMap((root) => {
    const folder = path.join(root, 'Applications');
    // `Xcode.app` before `Xcode-beta.app`.
    const names = (attempt(() => readdirSync(folder)) ?? []).sort((a, b) => a.length - b.length);
    return names.filter((name) => name.startsWith('Xcode')).map((name) => path.join(folder, name));
  });
  return apps.find((app) => existsSync(path.join(app, 'Contents', 'Developer')));
}
