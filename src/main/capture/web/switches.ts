/** For services with no off switch. Nothing can listen on port 0, and Chromium never tries it. */
const NOWHERE = 'https://localhost:0/';

/** Chromium reads only the last such list, so this one repeats what matters of Playwright's. */
const DISABLED_FEATURES = [
  // The browser's own toolbar, which nobody sees here, takes two thirds of the CPU of a new page.
  'InitialWebUI',
  'PreloadTopChromeWebUI',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'WebUIOmniboxPopup',
  'WebUIReloadButton',
  // A new frame host for each document costs a tenth of a small page's CPU.
  'RenderDocument',
  // These call servers.
  'AimEnabled',
  'AutofillServerCommunication',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
  'Translate',
  'msForceBrowserSignIn',
  // These would change what is loaded or shown.
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'PaintHolding',
  // Playwright cannot drive these, or they write to the user's system.
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'MacAppCodeSignClone',
  'TcpPortRandomizationWin',
  'ThirdPartyStoragePartitioning',
  'msEdgeUpdateLaunchServicesPreferredVersion',
];

const BLINK_SETTINGS = [
  // The whole page can be shot as it is. `captureBeyondViewport` shrinks it to a pixel first.
  'mainFrameClipsContent=false',
  // An animated image stays on its first frame.
  'imageAnimationPolicy=2',
  // Playwright's own, which this list replaces: there is a mouse, and it can hover.
  ...['primaryHoverType=2', 'availableHoverTypes=2'],
  ...['primaryPointerType=4', 'availablePointerTypes=4'],
];

/** Beyond Playwright's own, which already turn off sync, metrics, extensions and the like. */
export const QUIET_SWITCHES = [
  `--disable-features=${DISABLED_FEATURES.join(',')}`,
  // Nothing is fetched that the page did not ask for.
  '--disable-auto-reload',
  '--disable-domain-reliability',
  '--no-pings',
  `--component-updater=url-source=${NOWHERE}`,
  `--gaia-url=${NOWHERE}`,
];

/** For a browser that takes pictures. */
export const SWITCHES = [
  ...QUIET_SWITCHES,
  // Equal pages give equal pixels, whatever was drawn before.
  '--disable-partial-raster',
  '--disable-skia-runtime-opts',
  '--disable-lcd-text',
  '--disable-checker-imaging',
  '--disable-smooth-scrolling',
  '--disable-gpu-rasterization',
  `--blink-settings=${BLINK_SETTINGS.join(',')}`,
];
