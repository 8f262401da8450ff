// ffmpeg and ffprobe misbehaving, played by shell scripts.
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { copyFile, writeFile } from 'node:fs/promises';
import { afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { createMedia, diagnoseFfmpeg } from '../../../../src/main/media/index.ts';
import { findProgram } from '../../../../src/main/system/programs.ts';
import { colour, footage, tone } from '../../../support/media/makers.ts';
import { useHarness } from '../../../support/media/use-harness.ts';

const harness = useHarness();
const { at, ffmpeg, measure } = harness;
const realFfmpeg = await findProgram('ffmpeg');
const ran = (name: string, caller = {}) => harness.notes({ command: `ls ${name}`, ...caller });

beforeAll(async () => {
  await ffmpeg(`${colour('black', 2)} ${tone(2)}`, 'black.mp4');
  await ffmpeg('-f lavfi -i anullsrc=r=8000:cl=mono -t 0.5', 'silent.wav');
});
afterEach(() => void vi.unstubAllEnvs());

async function freshClip(of = 'black.mp4') {
  const name = `${randomUUID()}-${of}`;
  await copyFile(at(of), at(name));
  return name;
}

async function standIn(program: string, script: string) {
  const file = at(randomUUID());
  await writeFile(file, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  vi.stubEnv(`GLANCE_${program.toUpperCase()}`, file);
}

test('without ffmpeg a video gets no note, a still does, and doctor says why', async () => {
  expect(await diagnoseFfmpeg()).toMatchObject({ id: 'ffmpeg', status: 'ok' });
  await ffmpeg(`${footage(1)} -frames 1`, 'still.png');
  vi.stubEnv('GLANCE_FFMPEG', at('absent'));
  const clip = await freshClip();
  expect(await ran(`${clip} still.png`)).toMatch(/^\[eyes\] still\.png[^\n]*$/);
  await expect(measure(clip)).rejects.toThrow(`${clip} was not measured: ffmpeg is not installed`);
  expect(await diagnoseFfmpeg()).toMatchObject({ status: 'note', fix: expect.any(String) });
  await standIn('ffmpeg', 'exit 127');
  expect(await diagnoseFfmpeg()).toMatchObject({ status: 'fault' });
});

test.for([
  ['ffmpeg', 'kill -SEGV $$', 'crashed (SIGSEGV)'],
  ['ffmpeg', 'exec yes', 'flooded its output'],
  ['ffmpeg', 'exec yes "$0" >&2', 'flooded its output'],
  ['ffmpeg', 'echo "[error] No such filter" >&2; exit 1', 'failed ([error] No such filter)'],
  ['ffmpeg', 'exit 0', 'gave no output'],
  ['ffprobe', 'exec yes', 'flooded its output'],
  ['ffprobe', 'echo nonsense', 'did not answer with a report'],
])(
  '%s doing `%s` is not blamed on the file, and the next call recovers',
  async ([program, script, cause]) => {
    // A sound is the cheapest thing that takes both programs, but may rightly have no samples.
    const clip = await freshClip(cause === 'gave no output' ? 'black.mp4' : 'silent.wav');
    await standIn(program, script);
    expect(await ran(clip)).toBeUndefined();
    expect(harness.logged.at(-1)).toContain(`${program} ${cause}`);
    vi.unstubAllEnvs();
    expect(await ran(clip)).toMatch(/almost black|effectively silent/);
  },
);

test('past its deadline the hook answers, and the rest reaches the history and the agent', async () => {
  const clip = await freshClip();
  await standIn(
    'ffmpeg',
    `while [ ! -e '${at('go')}' ]; do sleep 0.1; done; exec '${realFfmpeg}' "$@"`,
  );
  const partial = await ran(clip, { deadline: Date.now() + 3000 });
  expect(partial).toContain('Partial: time ran out');
  expect(partial).not.toContain('WARNING');
  expect(await ran(clip)).toBeUndefined();

  await writeFile(at('go'), '');
  await expect.poll(() => ran('nothing'), { timeout: 90_000 }).toContain('almost black');
  const { entries } = harness.store.entries.list({ subject: at(clip) });
  expect(entries).toMatchObject([{ measurement: { coverage: 'full' } }]);
});

test('closing ends a hung ffmpeg', async () => {
  await ffmpeg(tone(1), 'tone.wav');
  await standIn(
    'ffmpeg',
    `echo $$ > '${at('new')}'; mv '${at('new')}' '${at('pid')}'; exec sleep 300`,
  );
  const media = createMedia({ ...harness, log: () => {} });
  onTestFinished(() => media.close());
  const measuring = media.measure(at('tone.wav'));
  await expect.poll(() => existsSync(at('pid'))).toBe(true);
  media.close();
  await expect(measuring).rejects.toThrow('Glance stopped');
  expect(() => process.kill(Number(readFileSync(at('pid'), 'utf8')), 0)).toThrow('ESRCH');
});

test('a build without drawtext, zscale or libvpx still measures, and says what it lacks', async () => {
  await ffmpeg(`${footage(1)} -vf setparams=color_trc=smpte2084`, 'hdr.mkv');
  await ffmpeg(`${colour('black', 1)} -pix_fmt yuva420p`, 'alpha.webm');
  const lacking = '*drawtext*|*zscale*|*libvpx*|*-filters|*-decoders';
  await standIn('ffmpeg', `case "$*" in ${lacking}) exit 1;; esac; exec '${realFfmpeg}' "$@"`);
  expect((await measure('hdr.mkv')).note).toMatch(/cannot tone-map.*Contact sheet/);
  expect((await measure('alpha.webm')).note).toMatch(
    /transparency that this ffmpeg cannot read.*png\.$/,
  );
});
