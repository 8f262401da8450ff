// Macs without a working Xcode, and foldables. The texts are Apple's.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../../../../src/testing/folder.ts';
import { colourAt, plainPng } from '../../../../src/testing/pixels.ts';
import { writeScript } from '../../../../src/testing/scripts.ts';
import { never, targetsForTest, useEnv } from '../../../support/targets/harness.ts';
import { startSimulator } from '../../../support/targets/simulator.ts';

const NO_TOOLS = `xcode-select: note: No developer tools were found, requesting install.
If developer tools are located at a non-default location on disk, use \\\`xcode-select --switch path/to/Xcode.app\\\` to specify the Xcode that you wish to use for command line developer tools, and cancel the installation dialog.
See \\\`man xcode-select\\\` for more details.`;
const REMOVED =
  'xcrun: error: invalid active developer path (/Library/Developer/CommandLineTools), missing xcrun at: /Library/Developer/CommandLineTools/usr/bin/xcrun';
const NO_SIMCTL = 'xcrun: error: unable to find utility "simctl", not a developer tool or in PATH';
const LICENCE =
  "You have not agreed to the Xcode license agreements. Please run 'sudo xcodebuild -license' from within a Terminal window to review and agree to the Xcode and Apple SDKs license.";

/** `selected` is the script of `xcode-select`. By default it names a folder that is there. */
function mac(complaint: string, selected = 'echo /') {
  const home = tempFolder();
  const xcrun = writeScript(
    home,
    'xcrun',
    `echo >>${home}/dialogs; cat >&2 <<END\n${complaint}\nEND\nexit 1`,
  );
  writeScript(home, 'xcode-select', `echo >>${home}/asked; ${selected}`);
  useEnv({ GLANCE_XCRUN: xcrun, HOME: home });
  return { home, targets: targetsForTest() };
}

test.for([
  [
    'never installed',
    'echo "xcode-select: error: unable to get active developer directory" >&2; exit 2',
  ],
  ['removed by an upgrade', 'echo /absent/CommandLineTools'],
])('with developer tools %s, no install dialog opens', async ([, selected]) => {
  const { home, targets } = mac(NO_TOOLS, selected);
  expect(await targets.discoverPhone(never)).toBeUndefined();
  expect((await targets.list(never)).problems.filter(({ optional }) => !optional)).toEqual([]);
  expect(existsSync(`${home}/dialogs`)).toBe(false);
  expect(readFileSync(`${home}/asked`, 'utf8')).toBe('\n');
});

test.for([
  ['no tools', NO_TOOLS],
  ['removed tools', REMOVED],
  ['no simctl', NO_SIMCTL],
  ['no licence', LICENCE],
])('an xcrun that tells of %s means no phone, and no fault', async ([, text]) => {
  const { targets } = mac(text);
  expect(await targets.discoverPhone(never)).toBeUndefined();
  expect((await targets.list(never)).problems.filter(({ optional }) => !optional)).toEqual([]);
});

test.for([
  ['is not selected', NO_SIMCTL, /sudo xcode-select --switch ".*Applications\/Xcode[^"]*\.app"/],
  ['has no licence', LICENCE, /sudo xcodebuild -license/],
] as const)('an Xcode that %s is given its fix', async ([, text, fix]) => {
  const { home, targets } = mac(text);
  mkdirSync(path.join(home, 'Applications/Xcode.app/Contents/Developer'), { recursive: true });
  expect((await targets.list(never)).problems).toMatchObject([
    { optional: true, fix: expect.stringMatching(fix) },
  ]);
});

async function phone() {
  const simulator = await startSimulator();
  onTestFinished(simulator.close);
  useEnv(simulator.env);
  const target = await targetsForTest().get(simulator.udid);
  const colour = async () => colourAt((await target.capture(never)).bytes, 1, 1);
  const questions = () => simulator.calls().filter((call) => call.startsWith('devicectl')).length;
  return { simulator, colour, questions };
}

test('a foldable is shot on whichever panel is lit', async () => {
  const { simulator, colour } = await phone();
  for (const panel of ['LCD', 'LCD-1', 'LCD'] as const) {
    await simulator.fold(panel);
    expect(await colour()).toBe('#f1f5f9');
  }
});

test.for(['one panel', 'an older Xcode'])(
  'a black screen with %s stays black, and is asked about once',
  async (kind) => {
    const { simulator, colour, questions } = await phone();
    simulator.setScreen(await plainPng('#000000'));
    if (kind === 'an older Xcode') simulator.setFault('no-devicectl');
    expect([await colour(), await colour()]).toEqual(['#000000', '#000000']);
    expect(questions()).toBe(1);
  },
);
