import path from 'node:path';
import { chromium } from 'playwright-core';
import type { Imaging } from '../../../../src/main/imaging/client.ts';
import { packageRoot } from '../../../../src/main/system/layout.ts';
import { findProgram } from '../../../../src/main/system/programs.ts';
import type { Check } from '../../../../src/shared/check.ts';

export const openChromium = async () =>
  chromium.launch({ executablePath: await findProgram('browser') });

/** A case of fixtures/ as the real judge sees it, with its compare image written into `folder`. */
export async function judgeFixture(imaging: Imaging, name: string, folder: string) {
  const look = (side: string) => {
    const file = path.join(packageRoot, 'fixtures', name, `${side}.png`);
    return { frame: { id: file, path: file }, signals: {} };
  };
  const pair = { before: look('before'), after: look('after') };
  const options = { platform: 'ios' as const, ignore: [], files: [] };
  const judgement = await imaging.call('judgeFrames', { ...pair, options });
  const [out, thumbnail] = [`${name}.png`, `${name}-small.png`].map((file) =>
    path.join(folder, file),
  );
  const { before_size, after_size, verdict, reason } = judgement;
  const views = [{ label: '', ...pair, judgement }];
  const check: Check = {
    ...judgement,
    check_id: name,
    failing: verdict !== 'PASS',
    target: { platform: 'ios', device_id: 'simulator', name: 'iPhone 17' },
    settled: true,
    before_png: pair.before.frame.path,
    after_png: pair.after.frame.path,
    compare_png: out,
    layout: await imaging.call('composeViews', { views, verdict, reason, out, thumbnail }),
  };
  return { check, before_size, after_size };
}
