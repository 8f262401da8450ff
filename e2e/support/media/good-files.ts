import { card, chart, dot, editor, lineDrawing, logo, solid, sparse, words } from './artwork.ts';
import * as make from './makers.ts';

const { drawn, encoded, filmed, footage, H264, spoken, tone, written } = make;
const slides = (seconds: number) => `-framerate 1/${seconds} -i PICTURES -vf fps=25 ${H264}`;
const typing = (paper: string, ink: string) =>
  [1, 2, 2, 2, 3, 4, 4, 4].map((lines) => editor(lines, paper, ink));
const photo = (source: string) =>
  `-f lavfi -i ${source}=s=320x180,trim=end_frame=1,loop=149:1,setpts=N/25/TB,format=yuv420p`;
const PHOTOS = ['testsrc2', 'smptebars', 'rgbtestsrc'].map(photo).join(' ');
/** Three seconds and more of motion between rests, as footage that keeps freezing has too. */
const slowly = (source: string) =>
  `-f lavfi -i ${source}=s=160x90:r=5,trim=end_frame=1,loop=69:1,setpts=N/5/TB,format=yuv420p`;
const GALLERY =
  '-f lavfi -i color=s=160x720:r=5,geq=128+60*sin(X/5+Y*Y/4000)+60*sin(Y/7+X*Y/900):128:128';
const MUSIC = `-f lavfi -i anoisesrc=c=pink:d=6:a=0.5:seed=1 -f lavfi -i aevalsrc=sin(2*PI*55*t)*exp(-4*mod(t\\,0.5))+0.3*sin(2*PI*330*t):d=6:s=48000`;
const MASTERED = `${MUSIC} -filter_complex amix,volume=14dB,alimiter=limit=0.98:level=0 -ac 2`;

/** Files with nothing wrong, most of which a plain threshold would warn about. */
export const GOOD_FILES: [name: string, make: make.Maker][] = [
  ['footage.mp4', encoded(`${footage(3)} ${tone(3)}`)],
  ['narrated.mp4', spoken(`${footage(8)} -i SPEECH -shortest`)],
  ['fades.mp4', encoded(`${footage(9)} -vf fade=in:st=0.5:d=2,fade=out:st=6:d=2`)],
  [
    'dip-to-black.mp4',
    encoded(
      `${footage(8)} -vf fade=out:st=3:d=0.5:enable='lt(t,4)',fade=in:st=4.5:d=0.5:enable='gte(t,4)'`,
    ),
  ],
  ['title-on-black.mp4', filmed([card('Launch day')], slides(4))],
  ['title-on-gradient.mp4', filmed([card('Launch day', 'url(#dusk)')], slides(4))],
  [
    'fading-title.mp4',
    filmed([card('The end')], slides(6).replace('25', '25,fade=in:st=1:d=1,fade=out:st=4:d=1')),
  ],
  [
    'titles-with-pauses.mp4',
    filmed([card('Chapter one'), card(''), card('Chapter two')], slides(1.5)),
  ],
  [
    'footage-then-card.mp4',
    filmed(
      [card('Buy now', 'url(#dusk)')],
      `${footage(4, '640x360')} -framerate 1/3 -i PICTURES -filter_complex [1]fps=25[card];[0][card]concat ${H264}`,
    ),
  ],
  [
    'slides.mp4',
    filmed(
      ['Plan', 'Build', 'Ship'].map((title) => card(title, '#fff', '#111', 64)),
      slides(8),
    ),
  ],
  [
    'slides-one-frame-each.mp4',
    filmed(
      ['Plan', 'Build', 'Ship'].map((title) => card(title, '#fff', '#111', 64)),
      `-framerate 1/5 -i PICTURES ${H264}`,
    ),
  ],
  ['photos.mp4', encoded(`${PHOTOS} -filter_complex concat=n=3 ${H264}`)],
  [
    'photos-crossfaded.mp4',
    encoded(
      `${photo('testsrc2')} ${photo('smptebars')} -filter_complex xfade=duration=2:offset=4,fade=in:d=1 ${H264}`,
    ),
  ],
  [
    'narrated-slide.mp4',
    async (harness, name) => {
      await drawn(chart())(harness, 'slide.png');
      await spoken(
        `-loop 1 -r 2 -i slide.png -stream_loop 2 -i SPEECH -t 12 -af afade=out:st=11.5:d=0.5 ${H264}`,
      )(harness, name);
    },
  ],
  ['dark-terminal.mp4', filmed(typing('#050505', '#9f9'), slides(2))],
  ['light-editor.gif', filmed(typing('#fff', '#333'), '-framerate 1/2 -i PICTURES')],
  [
    'scroll-then-read.mp4',
    filmed(
      [editor(50, '#fff', '#222', 1000)],
      `-i PICTURES -vf loop=199:1,setpts=N/25/TB,crop=640:360:0:'min(t,4)*130' ${H264}`,
    ),
  ],
  [
    'night-footage.mp4',
    encoded(
      `-f lavfi -i color=s=160x90:r=10:d=6,format=gray,geq=lt(X\\,56)*(33+T)*(1+0.3*sin(Y/3+4*T))+gt(X\\,150)*lt(Y\\,4)*90 ${H264}`,
    ),
  ],
  [
    'night-animation.mp4',
    encoded(
      `${make.colour('0x050510', 4)} -f lavfi -i color=c=orange:s=30x30:d=4 -filter_complex overlay=t*60:70`,
    ),
  ],
  [
    'logo-overlay.webm',
    filmed(
      [logo('#000'), logo('#000')],
      '-framerate 1/2 -i PICTURES -r 5 -pix_fmt yuva420p -deadline realtime',
    ),
  ],
  ['portrait.mov', encoded(footage(3, '180x320'))],
  ['dvd.mp4', encoded(`${footage(0.6)} -vf scale=720:480 ${H264}`)],
  ['letterboxed.mp4', encoded(`${footage(2)} -vf pad=320:320:0:70`)],
  ['bell.flac', encoded('-f lavfi -i aevalsrc=0.1*sin(2765*t)*exp(-t):d=8')],
  ['loop.gif', encoded(footage(1, '160x90'))],
  ['animated.webp', encoded(`${footage(2, '160x90')} -r 10 -c:v libwebp_anim`)],
  ['speech.wav', spoken('-i SPEECH')],
  [
    'speech-with-pauses.mp3',
    spoken('-i SPEECH', 'Step one. <break time="2s"/> Step two. <break time="3s"/> Done.'),
  ],
  ['speech-with-room.opus', spoken('-i SPEECH -af adelay=1000,apad=pad_dur=1')],
  ['quiet-speech.m4a', spoken('-i SPEECH -af volume=-15dB')],
  ['normalised-speech.ogg', spoken('-i SPEECH -af loudnorm=I=-14:TP=0 -ar 44100')],
  ['mono-in-stereo.aac', spoken('-i SPEECH -ac 2')],
  ['panned.flac', spoken('-i SPEECH -af pan=stereo|c0=c0|c1=0.1*c0')],
  ['centre-only.wav', spoken('-i SPEECH -af pan=5.1|FC=c0')],
  ['beep.wav', encoded(tone(0.15))],
  ['beep.mp3', encoded(tone(0.3))],
  ['click.wav', encoded('-f lavfi -i aevalsrc=0.3*sin(9000*t)*exp(-900*t):d=1')],
  ['full-scale-hum.wav', encoded('-f lavfi -i aevalsrc=sin(2*PI*60*t):d=2')],
  ['mastered.wav', encoded(MASTERED)],
  ['mastered.mp3', encoded(MASTERED)],
  ['white-chart.png', drawn(chart())],
  ['dark-chart.jpg', drawn(chart('#000', '#0ff'))],
  ['line-drawing.png', drawn(lineDrawing)],
  ['black-logo.png', drawn(logo('#000'))],
  ['white-logo.webp', drawn(logo('#fff'))],
  ['grey-icon.svg', written(logo('#808080'))],
  ['title-card.avif', drawn(card('Launch day'))],
  ['red-on-green.png', drawn(card('Sale today', '#008200', '#ff0000'))],
  ['avatar-placeholder.png', drawn(solid('#ccc'))],
  ['pixel.png', drawn(solid('#fff', 1))],
  [
    'sprites.svg',
    written(
      '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24"><symbol id="dot"><circle r="9"/></symbol></svg>',
    ),
  ],
  [
    'small-title.mp4',
    filmed(
      [sparse('#000', words('The End', '#fff', 40))],
      `-framerate 1/3 -i PICTURES -r 2 ${H264}`,
    ),
  ],
  ['small-thanks.png', drawn(sparse('#fff', words('Thank you', '#000', 28)))],
  ['small-glyph.png', drawn(sparse('#fff', words('?', '#000', 80)))],
  [
    'ball-that-comes-to-rest.mp4',
    filmed(
      [300, 600, 900, 900, 900, 900, 900].map((x) => sparse('#000', dot('#fff', 30, x))),
      `-framerate 1 -i PICTURES -s 640x360 ${H264}`,
    ),
  ],
  ['page-background.png', drawn(solid('#0a0a0f'))],
  ['black-bg.png', drawn(solid('#000'))],
  ['spacer.png', drawn(solid('none'))],
  [
    'slow-crossfades.mp4',
    encoded(
      `${['testsrc2', 'smptebars', 'testsrc'].map(slowly).join(' ')} -filter_complex xfade=duration=4:offset=6[two];[two][2]xfade=duration=4:offset=16 ${H264}`,
    ),
  ],
  [
    'scrolled-gallery.mp4',
    encoded(
      `${GALLERY} -vf trim=end_frame=1,loop=119:1,setpts=N/5/TB,crop=160:90:0:'45*(clip(t-5,0,4)+clip(t-14,0,4))' ${H264}`,
    ),
  ],
  ['oklch-outline.svg', written(logo('oklch(60% 0.2 20)'))],
  ['mixed-colours.svg', written(card('Hello', 'color-mix(in srgb, red, white)', 'lab(20% 40 30)'))],
  ['tagged.aac', encoded(`${tone(2)} -metadata title=Tone -write_id3v2 1 -write_apetag 1`)],
  ['padded-beep.wav', encoded(`${tone(0.03)} -af apad=whole_dur=2`)],
  ['metronome.wav', encoded('-f lavfi -i aevalsrc=0.5*lt(mod(t\\,0.5)\\,0.002):d=4')],
  ['jpeg-inside.png', make.really('jpg', drawn(chart()))],
  ['webm-inside.mkv', make.really('webm', encoded(`${footage(1, '160x90')} -deadline realtime`))],
  ['wav-inside.mp3', make.really('wav', encoded(tone(1)))],
  ['only-sound.mp4', encoded(tone(1))],
  ['animated.avif', encoded(`${footage(1, '96x54')} -r 4 -cpu-used 8`)],
];
