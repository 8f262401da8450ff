// What frameworks and systems write on their error screens, spelt as they spell it.
import { containing, ending, opening, wholeLine } from './fuzzy.ts';

export const CALL_STACK = opening('Call Stack', 'Component Stack');

export const LOGBOX = {
  title: wholeLine(
    'Render Error',
    'Uncaught Error',
    'Syntax Error',
    'Console Error',
    'Console Warning',
    'Component Exception',
  ),
  buttons: containing('Dismiss Minimize'),
  compileTitle: opening('Failed to compile'),
  compileFooter: containing('This error cannot be dismissed'),
};

export const EXPO = {
  title: opening('There was a problem', 'Something went wrong'),
  /** No app shows these words on purpose. */
  ownTitle: opening(
    'There was a problem running the requested',
    'Project is incompatible with',
    'Error loading app',
  ),
  signs: [
    containing(
      'There was a problem loading the project',
      'There was a problem running the project',
      'There was a problem loading the requested',
      'There was a problem running the requested',
    ),
    containing('This development build encountered'),
    containing('Expo Go', 'Expo home', 'Expo SDK'),
    containing('Sorry about that. You can go back'),
    containing('View error log'),
    containing('Reload Go home', 'Reload Go to home', 'Try Again Go home'),
  ],
};

export const DART = containing(
  'flutter.dev',
  'Failed assertion',
  'Assertion failed',
  'Bad state',
  'Invalid argument',
  'Unsupported operation',
  'Incorrect use of',
  'null',
  'subtype',
  'was called',
  'could not find',
  'widget ancestor',
  'widgets require',
  'same GlobalKey',
);

export const ANDROID = {
  title: ending(
    "isn't responding",
    'is not responding',
    'keeps stopping',
    'has stopped',
    'stopped unexpectedly',
  ),
  oldTitle: opening('Unfortunately'),
  button: wholeLine(
    'Close app',
    'Open app again',
    'Force close',
    'App info',
    'Do you want to close it?',
  ),
  ownButton: containing('Open app again', 'Force close', 'App info'),
};

export const VITE = containing('fix the code to dismiss', 'server.hmr.overlay');

export const NEXT = [
  containing('occurred during the build process', 'happened while generating the page'),
  containing('ignore-listed frame', 'ignore-listed frames', 'Open in Editor'),
];

export const WEBPACK = {
  title: wholeLine(
    'Failed to compile',
    'Compiled with problems',
    'Uncaught runtime error',
    'Uncaught runtime errors',
  ),
  /** The page shows through the overlay, and its words run into the title's. */
  partOfTitle: containing('Compiled with', 'with problems', 'runtime errors'),
  loader: containing(
    'Module parse failed',
    'Module not found',
    'Module build failed',
    'webpack-internal',
  ),
  footer: containing('occurred during the build', 'stack frames were collapsed'),
};

export const SERVER = {
  frameworkTitle: opening(
    'Application error: a client-side',
    'Application error: a server-side',
    'Unexpected Application Error',
    'Whitelabel Error Page',
    'Server Error (500)',
    'An unhandled exception occurred',
    'An unhandled exception has occurred',
    'An unhandled error occurred',
    'An unhandled error has occurred',
  ),
  statusTitle: wholeLine(
    ...['Internal Server Error', '500 Internal Server Error'],
    ...['Internal Error', '500 Internal Error'],
    ...['Bad Gateway', '502 Bad Gateway'],
  ),
  debugPage: containing(
    'Exception Location',
    'Extracted source (around line',
    'Werkzeug',
    'stack frames were collapsed',
    'screen is visible only in development',
  ),
  /** Python's, Apache's and Flask's, nginx's, Next.js's and Django's. */
  notFound: containing(
    'Error response Error code: 404',
    'Not Found The requested URL',
    '404 Not Found nginx',
    '404 This page could not be found',
    'Not Found The requested resource was not found on this server',
  ),
};

/** Chrome's and Next.js's. An app's offline state can have the title, but not the detail. */
export const UNLOADED = {
  title: opening(
    "This site can't be reached",
    "This page isn't working",
    "This page couldn't load",
  ),
  detail: containing(
    'HTTP ERROR',
    'refused to connect',
    'too long to respond',
    'unable to handle',
    'Reload to try again',
    'server error occurred',
  ),
};

export const APOLOGY = wholeLine('Something went wrong', 'Oops! Something went wrong');

/** How a crash handler tells that the app has just failed, unlike a title such as "Error details". */
export const CRASH_NOTICE = containing(
  ...['Uncaught', 'Unhandled', 'Unexpected', 'Critical', 'Fatal'].flatMap((kind) => [
    `${kind} error`,
    `${kind} exception`,
  ]),
  ...['error occurred', 'error has occurred', 'exception occurred', 'went wrong', 'crashed'],
);

export const LOG_TITLE = ending('Log', 'Logs', 'Log viewer', 'Logcat', 'Console', 'Terminal');
