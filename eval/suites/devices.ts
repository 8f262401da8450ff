import path from 'node:path';
import { execa } from 'execa';

/** The tests of system bars, blank screens, banners, warnings and OCR, on every device. */
export default async function sweepDevices(): Promise<boolean> {
  const { failed } = await execa('vitest', ['run', 'judge/health', 'imaging/worker/ocr'], {
    cwd: path.resolve(import.meta.dirname, '../..'),
    env: { GLANCE_SWEEP: '1' },
    preferLocal: true,
    stdio: 'inherit',
    reject: false,
  });
  return !failed;
}
