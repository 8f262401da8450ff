import sharp from 'sharp';

export const LAUNCHER = 'com.google.android.apps.nexuslauncher';
const DISPLAYS = { off: '4619827259835644672', on: '4619827551948147201' };
const DISPLAY_WARNING =
  '[Warning] Multiple displays were found, but no display id was specified! Defaulting to the first display found, however this default is not guaranteed to be consistent across captures. A display id should be specified.\nA display ID can be specified with the [-d display-id] option.\nSee "dumpsys SurfaceFlinger --display-id" for valid display IDs.\n';

/** The state of a pretend Android, and what its commands print. Tests set the fields directly. */
export class AndroidSystem {
  /** The app in front. */
  front = 'com.example.shop';
  running = new Set([this.front]);
  dialog?: 'Application Error' | 'Application Not Responding';
  asleep = false;
  /** `black` is what newer versions give for a secure window, `empty` what older ones do. */
  secure?: 'black' | 'empty';
  /** Has a second display, which is the default one and is off. */
  foldable = false;
  /** Of raw frames: 1 is sRGB, 2 is Display P3. */
  colourSpace = 1;
  bars = { top: 48, bottom: 24 };
  #screen!: Screen;
  #black!: Screen;
  #crashLog = ['--------- beginning of crash'];

  /** Shows a picture: a PNG's bytes or path. */
  async setScreen(png: Buffer | string): Promise<void> {
    const screen = await screenOf(sharp(png));
    const { width, height } = screen;
    if (this.#black?.width !== width || this.#black.height !== height) {
      this.#black = await screenOf(
        sharp({ create: { width, height, channels: 4, background: '#000' } }),
      );
    }
    this.#screen = screen;
  }

  launchApp(app = 'com.example.shop'): void {
    this.front = app;
    this.running.add(app);
  }

  /** Ends the app in front without a trace, as a rebuild does. The picture stays as it is. */
  stopApp(): void {
    this.running.delete(this.front);
    this.front = LAUNCHER;
  }

  crashApp(exception = 'java.lang.IllegalStateException: cart is empty'): void {
    const pid = 4000 + this.#crashLog.length;
    const lines = [
      'FATAL EXCEPTION: main',
      `Process: ${this.front}, PID: ${pid}`,
      exception,
      `\tat ${this.front}.MainActivity.onCreate(MainActivity.kt:17)`,
    ];
    this.#crashLog.push(
      ...lines.map((line) => `03-14 09:26:53.589  ${pid}  ${pid} E AndroidRuntime: ${line}`),
    );
    this.stopApp();
  }

  run(command: string): Buffer[] {
    if (command.startsWith('screencap')) return this.#screencap(command);
    return [Buffer.from(`${this.#print(command)}\n`)];
  }

  #screencap(command: string): Buffer[] {
    if (this.secure === 'empty') return [];
    const wrongDisplay = this.foldable && !command.includes(`-d ${DISPLAYS.on}`);
    const dark = wrongDisplay || this.asleep || this.secure;
    const { png, pixels, width, height } = dark ? this.#black : this.#screen;
    const header = Buffer.from(Uint32Array.of(width, height, 1, this.colourSpace).buffer);
    const warning = this.foldable && !command.includes('-d') ? [Buffer.from(DISPLAY_WARNING)] : [];
    return [...warning, ...(command.includes('-p') ? [png] : [header, pixels])];
  }

  #print(command: string): string {
    const [program, argument = ''] = command.split(' ');
    if (program === 'pidof') return this.running.has(argument) ? '4321' : 'none';
    if (program === 'logcat') return this.#crashLog.join('\n');
    if (program === 'cmd') return `priority=0 isDefault=true\n${LAUNCHER}/.NexusLauncherActivity`;
    if (command === 'dumpsys window') return this.#windows();
    if (command !== 'dumpsys display')
      return `/system/bin/sh: ${program}: inaccessible or not found`;
    const viewport = (id: string, active: boolean) =>
      `DisplayViewport{type=INTERNAL, valid=true, isActive=${active}, displayId=0, uniqueId='local:${id}', physicalPort=0}`;
    return `  mViewports=[${viewport(DISPLAYS.off, false)}, ${viewport(DISPLAYS.on, true)}]`;
  }

  #windows(): string {
    const { front, dialog, bars } = this;
    const { width, height } = this.#screen;
    const title = dialog ? `${dialog}: ${front}` : `${front}/${front}.MainActivity`;
    return `WINDOW MANAGER POLICY STATE (dumpsys window policy)
WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)
  mCurrentFocus=Window{4412ce20 u0 ${title}}
  mFocusedApp=ActivityRecord{8d1f2a u0 ${front}/.MainActivity t12}
    mAwake=${!this.asleep} mScreenOnEarly=${!this.asleep} mScreenOnFully=${!this.asleep}
      InsetsSource id=3a0000 type=statusBars frame=[0,0][${width},${bars.top}] visible=true flags=
      InsetsSource id=7b0001 type=navigationBars frame=[0,${height - bars.bottom}][${width},${height}] visible=true flags=
WINDOW MANAGER WINDOWS (dumpsys window windows)
  Window #7 Window{4412ce20 u0 ${title}}:
    mAttrs={(0,0)(fillxfill) ty=BASE_APPLICATION
      fl=LAYOUT_IN_SCREEN ${this.secure ? 'SECURE ' : ''}HARDWARE_ACCELERATED}`;
  }
}

type Screen = Awaited<ReturnType<typeof screenOf>>;

async function screenOf(image: ReturnType<typeof sharp>) {
  const [png, { data, info }] = await Promise.all([
    image.clone().png().toBuffer(),
    image.clone().ensureAlpha().raw().toBuffer({ resolveWithObject: true }),
  ]);
  return { png, pixels: data, width: info.width, height: info.height };
}
