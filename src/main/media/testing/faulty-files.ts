import { card, dot, nothing, solid, sparse, speck, words } from './artwork.ts';
import * as make from './makers.ts';

const { colour, drawn, encoded, filmed, footage, H264, halved, paint, spoken, tone } = make;
const BLANK = ['nearly_empty', 'barely_moves'];
const held = (seconds: number) => `tpad=stop_mode=clone:stop_duration=${seconds}`;

/** Files with something wrong, and exactly the warnings that each must get. */
export const FAULTY_FILES: [name: string, make: make.Maker, codes: string[]][] = [
  ['black.mp4', encoded(colour('black')), ['almost_black', ...BLANK]],
  ['white.mp4', encoded(colour('white')), ['almost_white', ...BLANK]],
  ['only-background.webm', encoded(colour('teal')), BLANK],
  [
    'underexposed.mp4',
    encoded(`${footage(3)} -vf lutrgb=val/14:val/14:val/14:val,noise=c0s=3 ${H264}`),
    ['almost_black', ...BLANK],
  ],
  ['stuck-on-first-frame.mp4', encoded(`${footage(0.04)} -vf ${held(4)}`), ['barely_moves']],
  ['stuck-with-sound.mp4', encoded(`-f lavfi -i smptebars=d=4 ${tone(4)}`), ['barely_moves']],
  [
    'title-for-ever.mp4',
    filmed([card('Launch day')], `-i PICTURES -vf ${held(20)} ${H264}`),
    ['barely_moves'],
  ],
  ['dropout.mp4', encoded(`${footage(6)} -vf ${paint('black', 2, 3)}`), ['black_stretch']],
  ['black-ending.mp4', encoded(`${footage(8)} -vf ${paint('black', 5, 8)}`), ['black_stretch']],
  ['faded-too-early.mp4', encoded(`${footage(9)} -vf fade=out:st=2:d=1`), ['black_stretch']],
  ['missing-scene.mp4', encoded(`${footage(10)} -vf ${paint('white', 3, 7)}`), ['frozen_stretch']],
  ['freeze.mp4', encoded(`${footage(5)} -vf loop=60:1:50,setpts=N/25/TB`), ['frozen_stretch']],
  ['frozen-ending.mkv', encoded(`${footage(2)} -vf ${held(3)}`), ['frozen_stretch']],
  [
    'frozen-opening.mp4',
    encoded(`${footage(4)} -vf tpad=start_mode=clone:start_duration=3`),
    ['frozen_stretch'],
  ],
  ['mute-track.mp4', encoded(`${footage(3)} -f lavfi -i anullsrc -t 3`), ['silent']],
  ['short-voice-over.mp4', spoken(`${footage(12)} -i SPEECH`), ['length_mismatch']],
  ['short-picture.mp4', encoded(`${footage(2)} ${tone(5)}`), ['length_mismatch']],
  ['full-chroma.mp4', encoded(`${footage(2)} -pix_fmt yuv444p`), ['pixel_format']],
  ['opencv-default.mp4', encoded(`${footage(2)} -c:v mpeg4`), ['codec']],
  ['half.mp4', halved(encoded(`${footage(4)} -movflags faststart`)), ['cut_short']],
  ['half.mkv', halved(encoded(footage(4))), ['cut_short']],
  ['half.gif', halved(encoded(footage(3, '160x90'))), ['cut_short']],
  ['no-index.mp4', halved(encoded(footage(2))), ['undecodable']],
  ['scratched.mp4', make.scratched(encoded(footage(4))), ['damaged']],
  [
    'invisible.webm',
    encoded(`${footage(2, '160x90')} -vf format=yuva420p,lut=a=0 -deadline realtime`),
    ['transparent'],
  ],
  ['black.gif', encoded(colour('black')), ['almost_black', ...BLANK]],
  ['silence.wav', encoded('-f lavfi -i anullsrc -t 3'), ['silent']],
  ['whisper.mp3', spoken('-i SPEECH -af volume=-35dB'), ['silent']],
  ['late-start.ogg', spoken('-i SPEECH -af adelay=4000'), ['leading_silence']],
  ['long-tail.m4a', spoken('-i SPEECH -af apad=pad_dur=5'), ['trailing_silence']],
  ['overdriven.wav', spoken('-i SPEECH -af volume=14dB'), ['clipping']],
  ['overdriven.mp3', spoken('-i SPEECH -af volume=20dB,aformat=s16'), ['clipping']],
  ['left-only.flac', spoken('-i SPEECH -af pan=stereo|c0=c0'), ['dead_channel']],
  ['right-only.opus', spoken('-i SPEECH -af pan=stereo|c1=c0'), ['dead_channel']],
  ['half.wav', halved(encoded(tone(4))), ['cut_short']],
  ['half.mp3', halved(encoded(tone(4))), ['cut_short']],
  ['half.flac', halved(encoded(tone(4))), ['cut_short']],
  ['half.opus', halved(encoded(tone(6))), ['cut_short']],
  ['black.jpg', drawn(solid('#020202')), ['almost_black', 'nearly_empty']],
  ['empty-canvas.png', drawn(solid('#fff')), ['almost_white', 'nearly_empty']],
  ['speck.webp', drawn(speck), ['nearly_empty']],
  ['invisible.png', drawn(nothing), ['transparent']],
  [
    'white-on-white.svg',
    make.written(card('Hello', '#fff', '#fff')),
    ['almost_white', 'nearly_empty'],
  ],
  ['half.png', halved(encoded(`${footage(1)} -frames 1`)), ['undecodable']],
  ['half.jpg', halved(encoded(`${footage(1)} -frames 1`)), ['undecodable']],
  [
    'stray-pixel.png',
    drawn(sparse('#000', dot('#fff', 1, 1, 1))),
    ['almost_black', 'nearly_empty'],
  ],
  [
    'stray-pixels.png',
    drawn(sparse('#000', dot('#fff', 1, 9, 9) + dot('#fff', 1, 1500, 900))),
    ['almost_black', 'nearly_empty'],
  ],
  [
    'only-watermark.png',
    drawn(sparse('#000', words('acme.com', '#fff', 36, 1700, 1040))),
    ['almost_black', 'nearly_empty'],
  ],
  [
    'stuck-ball.mp4',
    filmed([sparse('#fff', dot('red', 40))], `-i PICTURES -vf ${held(3)} -s 640x360 ${H264}`),
    ['almost_white', ...BLANK],
  ],
  ['invisible-background.png', drawn(nothing), ['transparent']],
  ['product-no-bg.jpg', drawn(solid('#fff')), ['almost_white', 'nearly_empty']],
  ['hero-background.png', drawn(solid('#000')), ['almost_black', 'nearly_empty']],
  [
    'three-freezes.mp4',
    encoded(
      `${footage(12, '160x90')} -vf fps=10,loop=50:1:35,loop=50:1:120,loop=50:1:205,setpts=N/10/TB`,
    ),
    ['frozen_stretch', 'frozen_stretch', 'frozen_stretch'],
  ],
  [
    'late-track.mp4',
    encoded(`${footage(8, '160x90')} -itsoffset 4 ${tone(4)}`),
    ['leading_silence'],
  ],
  ['half.aac', halved(encoded(tone(4))), ['cut_short']],
  ['only-a-click.wav', encoded('-f lavfi -i aevalsrc=0.5*lt(t\\,0.002):d=2'), ['silent']],
  ['only-a-pop.mp3', encoded('-f lavfi -i aevalsrc=0.8*between(t\\,1\\,1.001):d=3'), ['silent']],
];
