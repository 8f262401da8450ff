// What React Native, Expo, Flutter and Android draw, in their own colours, sizes and words.

const TYPE_ERROR = "Cannot read property 'price' of undefined";

const fill = (style: string, content: string) =>
  `<div style="position: fixed; inset: 0; display: flex; flex-direction: column; ${style}">${content}</div>`;
const footer = (background: string, labels: string[]) =>
  `<div style="position: absolute; inset: auto 0 0; display: flex; padding: 16px 0 calc(var(--bottom) + 16px); background: ${background}; font-size: 14px; text-align: center">
    ${labels.map((label) => `<div style="flex: 1">${label}</div>`).join('')}</div>`;
const FRAMES = [
  ['CartItem', 'CartItem.tsx:18:24'],
  ['renderWithHooks', 'ReactFabric-dev.js:9762:26'],
  ['beginWork', 'ReactFabric-dev.js:15640:40'],
  ['performUnitOfWork', 'ReactFabric-dev.js:20105:24'],
];
const stack = (frames = FRAMES) =>
  frames
    .map(
      ([name, place]) =>
        `<div style="padding: 6px 22px"><div class="mono" style="font-size: 14px">${name}</div><div style="font-size: 12px; opacity: .7">${place}</div></div>`,
    )
    .join('');

function logBoxPage(
  header: string,
  title: string,
  message: string,
  rest: string,
  tint = '#f35369',
) {
  return fill(
    'background: #474747; color: #fff',
    `<div style="padding: calc(var(--top) + 13px) 0 13px; background: ${tint}; font-weight: bold; text-align: center">${header}</div>
    <div style="padding: 12px; background: #333"><h2 style="margin-bottom: 6px; font-size: 20px; color: ${tint}">${title}</h2>
      <p style="font-size: 14px; line-height: 20px">${message}</p></div>
    <h3 style="padding: 16px 12px 10px">Source</h3>
    <pre style="margin: 0 10px; padding: 10px; border-radius: 3px; background: #333; font-size: 12px; line-height: 20px">  17 | function CartItem({ item }) {
<span style="color: #f35369">&gt;</span> 18 |   const price = item.offer.price;
     |                           <span style="color: #f35369">^</span>
  19 |   return (</pre>${rest}`,
  );
}

export const logBox = ({ title = 'Render Error', message = TYPE_ERROR, tint = '#f35369' } = {}) =>
  logBoxPage(
    'Log 1 of 1',
    title,
    message,
    `<h3 style="padding: 16px 12px 6px">Call Stack</h3>${stack()}${footer('#333', ['Dismiss', 'Minimize'])}`,
    tint,
  );

export const compileError = () =>
  logBoxPage(
    'Failed to compile',
    'Syntax Error',
    'Unexpected token, expected "," (18:26)',
    footer('#333', ['<i style="opacity: .6">This error cannot be dismissed.</i>']),
  );

export const expoLogBox = () =>
  fill(
    'top: var(--top); padding-top: 20px; border-radius: 16px; background: #111113; color: #edeef0',
    `<p style="padding: 0 22px; font-size: 13px">1/1</p><b style="margin: 18px 22px 8px; color: #ff6369">Uncaught Error</b>
    <p style="padding: 0 22px">${TYPE_ERROR}</p><h3 style="padding: 24px 22px 6px">Call Stack</h3>${stack()}`,
  );

export const redBox = (os: 'ios' | 'android', message = TYPE_ERROR, frames = FRAMES) =>
  fill(
    `padding-top: var(--top); background: ${os === 'ios' ? '#000' : '#1a1a1a'}; color: #fff`,
    `<b style="margin-bottom: 8px; padding: 16px; background: #d11a26">${message}</b>${stack(frames)}
    ${footer('#1a1a1a', os === 'ios' ? ['Dismiss<br>(ESC)', 'Reload<br>(⌘R)', 'Copy<br>(⌥⌘C)', 'Extra Info<br>(⌘E)'] : ['DISMISS<br>(ESC)', 'RELOAD<br>(R, R)'])}`,
  );

/** Before React Native 0.57 the whole screen was red. */
export const oldRedBox = () =>
  fill(
    'padding-top: var(--top); background: #cc0000; color: #fff',
    `<b style="padding: 16px">${TYPE_ERROR}</b>${stack()}${footer('#cc0000', ['Dismiss (ESC)', 'Reload JS (⌘R)', 'Copy (⌥⌘C)'])}`,
  );

export const expoGoAndroid = () =>
  fill(
    'justify-content: center; gap: 16px; padding: 28px; background: #1b73b4; color: #fff; text-align: center',
    `<h2>Something went wrong.</h2><p>Sorry about that. You can go back to Expo home or try to reload the project.</p>
    ${footer('none', ['View error log'])}`,
  );

export const expoGoIos = () =>
  fill(
    'justify-content: center; gap: 18px; padding: 28px; text-align: center',
    `<h3>There was a problem running the requested app.</h3>
    <p style="color: #666">Unknown error: Could not connect to the server.</p><p style="color: #666; font-size: 13px">exp://192.168.1.20:8081</p>
    <p style="color: #07f">Try Again</p><p style="color: #07f">Go Home</p>`,
  );

export const devClient = (dark = false) =>
  fill(
    `gap: 14px; padding-top: calc(var(--top) + 40px); background: ${dark ? '#0d1117' : '#f8f8fa'}; color: ${dark ? '#fff' : '#111'}`,
    `<h3 style="padding: 0 22px">There was a problem loading the project.</h3>
    <p style="padding: 0 22px; font-size: 14px">This development build encountered the following error.</p>
    <b style="padding: 0 22px">Unable to load script from the packager.</b>
    <div>${stack([
      ['loadApp', 'DevLauncherController.kt'],
      ['resumeWith', 'ContinuationImpl.kt'],
    ])}</div>${footer('none', ['Reload', 'Go to home'])}`,
  );

export const flutterError = (place = 'inset: 0; padding: 96px 64px 12px') =>
  `<div class="mono" style="position: fixed; ${place}; overflow: hidden; background: #900000f0; color: #ff6; font-size: 14px; font-weight: bold">type 'Null' is not a subtype of type 'String'
See also: https://docs.flutter.dev/testing/errors</div>`;

export const redAppBar = () =>
  `<div style="position: fixed; inset: 0 0 auto; height: 110px; padding: 62px 16px 0; background: #8e0505; color: #fff; font-size: 20px">Your cart</div>`;

export const overflowStripe = (place: string) =>
  `<div style="position: fixed; ${place}; background: repeating-linear-gradient(135deg, #000000bf 0 3.54px, #ffff00bf 3.54px 10.6px, #000000bf 10.6px 14.14px)"></div>`;

export const debugRibbon = () =>
  `<div style="position: fixed; top: 18px; right: -16px; width: 80px; height: 12px; rotate: 45deg; background: #b71c1ca0; box-shadow: 0 0 6px #0008; color: #fff; font: bold 10px/12px sans-serif; text-align: center">DEBUG</div>`;

export const dialog = (title: string, rows: string[], dark = false) =>
  fill(
    'justify-content: center; align-items: center; padding: 26px; background: #0009',
    `<div style="width: 100%; max-width: 420px; padding: 24px; border-radius: 24px; background: ${dark ? '#2b2930' : '#fff'}; color: ${dark ? '#eee' : '#111'}">
      <p style="font-size: 20px">${title}</p>${rows.map((row) => `<p style="padding: 24px 0 0 36px">${row}</p>`).join('')}</div>`,
  );

export const toast = (message: string, tint = '#f35369', bottom = 25) =>
  `<div style="position: fixed; inset: auto 10px calc(var(--bottom) + ${bottom}px); max-width: 600px; height: 48px; margin: auto; display: flex; align-items: center; gap: 8px; padding: 0 12px; border-radius: 8px; background: #333; color: #fff; font-size: 14px; white-space: nowrap">
    <b style="width: 22px; border: 2px solid #fff; border-radius: 11px; background: ${tint}; line-height: 18px; text-align: center">!</b>
    <span style="flex: 1; padding-left: 8px; border-left: 1px solid #777; overflow: hidden; text-overflow: ellipsis">${message}</span>
    <span style="width: 20px; border-radius: 10px; background: #888; color: #474747; line-height: 20px; text-align: center">×</span></div>`;

/** On iOS the banner runs up behind the status bar. */
export const banner = (
  os: 'ios' | 'android',
  message: string,
  background = '#404040',
  text = '#fff',
) =>
  `<div style="position: fixed; left: 0; right: 0; ${os === 'ios' ? 'top: 0; padding: calc(var(--top) + 8px) 0 8px' : 'top: var(--top); padding: 10px 0'}; background: ${background}; color: ${text}; font-size: 12px; text-align: center">${message}</div>`;
