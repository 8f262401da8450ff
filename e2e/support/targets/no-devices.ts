/** An environment without adb or xcrun, so that no test meets a developer's own devices. */
export const NO_DEVICES = { GLANCE_ADB: '/absent/adb', GLANCE_XCRUN: '/absent/xcrun' };
