/** An environment in which no test meets a developer's own devices or agents. */
export const NO_DEVICES = {
  GLANCE_ADB: '/absent/adb',
  GLANCE_XCRUN: '/absent/xcrun',
  GLANCE_AXE: '/absent/axe',
  GLANCE_IDB: '/absent/idb',
  GLANCE_DART: '/absent/dart',
  GLANCE_CLAUDE: '/absent/claude',
  GLANCE_CODEX: '/absent/codex',
  GLANCE_GEMINI: '/absent/gemini',
};
