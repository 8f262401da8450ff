// Real work for the window to show: an agent's calls, and clips made by ffmpeg.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import sharp from 'sharp';
import { packageRoot } from '../../../src/main/system/layout.ts';
import type { Call } from '../../../src/shared/contract/index.ts';

/** The two pictures of a case in fixtures/. */
export const fixturePair = (name: string) => ({
  before: path.join(packageRoot, 'fixtures', name, 'before.png'),
  after: path.join(packageRoot, 'fixtures', name, 'after.png'),
});

/** Makes the calls that the plugin makes for an agent working in `cwd`. */
export function agentIn(call: Call, cwd: string, session: string, device?: string) {
  const caller = () => ({ session, cwd, device, hermes_home: cwd, deadline: Date.now() + 90_000 });
  const afterTool = (tool: string, args: Record<string, unknown>) =>
    call('agent.after_tool', { caller: caller(), tool, args, result: '{}' });
  async function write(name: string, change: (file: string) => Promise<void>) {
    const args = { path: path.join(cwd, name) };
    await call('agent.before_tool', { caller: caller(), tool: 'write_file', args });
    await change(args.path);
    await afterTool('write_file', args);
  }
  return {
    afterTool,
    async begin(prompt?: string) {
      await mkdir(cwd, { recursive: true });
      return call('agent.turn', { caller: caller(), turn: `${session}-${Date.now()}`, prompt });
    },
    baseline: () => call('agent.baseline', { caller: caller() }),
    /** `takeEffect` changes the screen as the edit would. */
    edit: (name: string, takeEffect: () => unknown) =>
      write(name, async (file) => {
        await mkdir(path.dirname(file), { recursive: true });
        await writeFile(file, `// ${Date.now()}\n`);
        await takeEffect();
      }),
    patch: (name: string, from: string, to: string) =>
      write(name, async (file) =>
        writeFile(
          file,
          (await readFile(file, 'utf8')).replace(from, () => to),
        ),
      ),
    async check() {
      const { check } = await call('agent.check', { caller: caller() });
      await call('agent.shown', { caller: caller(), check_id: check.check_id, shown: true });
      return check;
    },
    verify: async () => (await call('agent.verify', { caller: caller() })).message,
    reply: (reply?: string) => call('agent.reply', { caller: caller(), reply }),
  };
}

/** Eight seconds of picture and sound. A faulty clip goes black and silent from 3 s to 6 s. */
export async function makeClip(file: string, { faulty }: { faulty: boolean }): Promise<void> {
  const gap = `enable='between(t,3,6)'`;
  await mkdir(path.dirname(file), { recursive: true });
  await execa('ffmpeg', [
    ...['-y', '-f', 'lavfi', '-i', 'testsrc2=s=640x360:d=8:r=15'],
    ...['-f', 'lavfi', '-i', 'sine=f=330:d=8,tremolo=f=0.7:d=0.8'],
    ...(faulty ? ['-vf', `drawbox=c=black:t=fill:${gap}`, '-af', `volume=0:${gap}`] : []),
    ...['-pix_fmt', 'yuv420p', '-preset', 'ultrafast', '-g', '15', file],
  ]);
}

/** Writes a picture of a page of bars. `marked` is the bar that is red, if any. */
export async function drawPage(file: string, { bars = 6, marked = -1 } = {}): Promise<string> {
  const rows = Array.from({ length: bars }, (_, index) => {
    const fill = index === marked ? '#dc2626' : '#64748b';
    return `<rect x="40" y="${index * 100 + 30}" width="${200 + ((index * 137) % 500)}" height="40" fill="${fill}"/>`;
  });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="800" height="${bars * 100}">${rows.join('')}</svg>`;
  await sharp(Buffer.from(svg)).flatten({ background: '#ffffff' }).png().toFile(file);
  return file;
}
