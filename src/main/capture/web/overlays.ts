// What dev tools draw over an app. In a selector, `>>>` steps into a shadow root or an iframe.

export interface Overlay {
  tool: string;
  /** Visible only while the tool shows an error. */
  marker: string;
  /** The parts that say what went wrong. Where none is found, the marker's whole text is taken. */
  text: string[];
}

export const OVERLAYS: Overlay[] = [
  {
    tool: 'Vite',
    marker: 'vite-error-overlay >>> .window',
    text: ['.message-body', '.file', '.frame'],
  },
  {
    tool: 'Next.js',
    marker: 'nextjs-portal >>> [data-nextjs-dialog]',
    text: [
      '#nextjs__container_errors_label',
      '#nextjs__container_errors_desc',
      '[data-nextjs-terminal], [data-nextjs-codeframe]',
    ],
  },
  {
    tool: 'webpack',
    marker: '#webpack-dev-server-client-overlay >>> #webpack-dev-server-client-overlay-div',
    text: [],
  },
  // For a 404 it starts minimised, which makes it inert.
  { tool: 'Nuxt', marker: 'nuxt-error-overlay >>> iframe:not([inert])', text: [] },
  {
    tool: 'Expo',
    marker: '#error-overlay >>> div:not(:empty)',
    text: ['[data-testid=logbox_title]', 'div:has(> [data-testid=logbox_title]) + span'],
  },
];

/** Counters of errors that leave the app usable. Like exceptions, they matter only when new. */
export const ISSUE_COUNTERS = [
  { tool: 'Next.js', marker: 'nextjs-portal >>> [data-next-badge][data-error=true]' },
];

/** A dev tool's own buttons, which are no part of the app. */
export const BADGES = [
  'nextjs-portal >>> [data-next-badge-root]',
  'astro-dev-toolbar >>> #dev-bar',
  '.__expo_fast_refresh',
  '.nuxt-devtools-panel',
  '.vue-devtools__panel',
  '.tsqd-open-btn-container',
];
