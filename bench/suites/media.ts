// Measuring a video, sheet and history entry included, beside one ffmpeg pass of its detectors.
import { execa } from 'execa';
import { openHarness } from '../../e2e/support/media/harness.ts';
import { race, type Row } from '../measure.ts';

const MINUTE =
  '-f lavfi -i testsrc2=s=1920x1080:r=30:d=60 -f lavfi -i sine=r=48000:d=60 -ac 2 -c:v libx264 -preset veryfast';
const DETECTORS = '-vf blackdetect,freezedetect -af ebur128,silencedetect -f null -'.split(' ');

export default async function benchMedia(): Promise<Row[]> {
  const harness = openHarness();
  const row = async (what: string, file: string, rounds: number, goal?: number): Promise<Row> => {
    const contenders = {
      ours: () => harness.measure(file),
      peer: () => execa('ffmpeg', ['-i', file, ...DETECTORS], { stdio: 'ignore' }),
    };
    const times = await race(contenders, { rounds, warmups: 0 });
    return { what, beside: 'one ffmpeg pass of four detectors', ...times, goal };
  };
  try {
    const minute = await harness.ffmpeg(MINUTE, 'minute.mp4');
    const ten = await harness.ffmpeg('-stream_loop 9 -i minute.mp4 -c copy', 'ten.mp4');
    // Starts the image worker, as the app does before it is needed.
    await harness.measure(minute);
    return [
      await row('Measuring 1 minute of 1080p30 with sound', minute, 5, 0.5),
      await row('Measuring 10 minutes', ten, 3, 0.15),
    ];
  } finally {
    await harness.close();
  }
}
