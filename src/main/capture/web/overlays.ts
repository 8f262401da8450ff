// What dev tools draw over an app. In a selector, `>>>` steps into a shadow root or an iframe.
import type { Overlay } from '../../frameworks/framework.ts';
import { FRAMEWORKS } from '../../frameworks/index.ts';

export type { Overlay };

export const OVERLAYS: Overlay[] = FRAMEWORKS.flatMap(({ name, overlay }) =>
  overlay ? { tool: name, ...overlay } : [],
);

export const ISSUE_COUNTERS = FRAMEWORKS.flatMap(({ name, issueCounter }) =>
  issueCounter ? { tool: name, marker: issueCounter } : [],
);

export const BADGES = FRAMEWORKS.flatMap(({ badges = [] }) => badges);
