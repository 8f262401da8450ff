import type { DEVICES } from '../../../e2e/support/screens/devices.ts';
import * as pages from '../../../e2e/support/screens/error-pages.ts';
import * as native from '../../../e2e/support/screens/native-errors.ts';
import { shop } from '../../../e2e/support/screens/shop.ts';

type DeviceName = keyof typeof DEVICES;

export interface Example {
  name: string;
  body: string;
  /** The first is judged exact, and then all in turn as a small JPEG and exact. */
  on: DeviceName[];
  dark?: boolean;
  /** What the reason must say. An example without it is no error screen. */
  says?: RegExp;
}

const IOS: DeviceName[] = ['notch', 'homeButton', 'iPad'];
const ANDROID: DeviceName[] = ['androidButtons', 'androidGesture', 'androidTablet'];
const PHONES: DeviceName[] = ['homeButton', 'androidGesture', 'iPhoneLandscape'];
const WEB: DeviceName[] = ['desktop', 'narrowWeb'];
const MIXED: DeviceName[] = ['desktop', 'androidButtons'];

const example = (name: string, body: string, on: DeviceName[], says?: RegExp): Example => ({
  name,
  body,
  on,
  says,
});
const dark = (light: Example): Example => ({ ...light, dark: true });

export const ERRORS: Example[] = [
  example(
    'LogBox',
    native.logBox(),
    [...PHONES, 'iPad'],
    /LogBox.*Render Error: Cannot read property/,
  ),
  example(
    'an opened LogBox warning',
    native.logBox({ title: 'Console Warning', tint: '#faba30' }),
    ['androidButtons'],
    /LogBox.*Console Warning/,
  ),
  example("Metro's compile error", native.compileError(), PHONES, /Metro.*Unexpected token/),
  dark(example("Expo's LogBox", native.expoLogBox(), ['notch'], /Expo.*Cannot read property/)),
  dark(example('RedBox on iOS', native.redBox('ios'), IOS, /RedBox.*Cannot read property/)),
  dark(
    example(
      'RedBox with no stack',
      native.redBox('android', 'Unable to load script.', []),
      ANDROID,
      /RedBox.*Unable to load script/,
    ),
  ),
  dark(
    example(
      'the old, all-red RedBox',
      native.oldRedBox(),
      ['homeButton'],
      /RedBox.*Cannot read property/,
    ),
  ),
  dark(
    example('Expo Go on Android', native.expoGoAndroid(), ANDROID, /Expo.*Something went wrong/),
  ),
  example('Expo Go on iOS', native.expoGoIos(), IOS, /Expo.*problem running/),
  example("Expo's dev client", native.devClient(), PHONES, /Expo.*Unable to load script/),
  dark(
    example(
      "Expo's dev client in the dark",
      native.devClient(true),
      ['notch'],
      /Expo.*Unable to load script/,
    ),
  ),
  example(
    "Flutter's error widget",
    native.flutterError(),
    [...PHONES, 'desktop'],
    /Flutter.*is not a/,
  ),
  example(
    'one failed Flutter widget',
    shop() + native.flutterError('inset: 200px 20px auto; height: 88px'),
    PHONES,
    /Flutter.*is not a/,
  ),
  example(
    'a failed Flutter widget below a red app bar',
    shop() + native.redAppBar() + native.flutterError('inset: 260px 0 auto; height: 88px'),
    ['androidGesture', 'notch'],
    /Flutter[^"]*"type/,
  ),
  example(
    'a failed Flutter body that touches a red app bar',
    native.redAppBar() + native.flutterError('inset: 110px 0 0; padding: 12px'),
    ['androidGesture'],
    /Flutter[^"]*"type/,
  ),
  example(
    "Android's crash dialog",
    shop() + native.dialog('Shop keeps stopping', ['App info', 'Close app']),
    ANDROID,
    /Android.*"Shop keeps stopping"/,
  ),
  example(
    "Android's dark not-responding dialog",
    shop() + native.dialog("Shop isn't responding", ['Close app', 'Wait'], true),
    ANDROID,
    /Android.*"Shop isn't responding"/,
  ),
  example(
    'a crash dialog whose title wraps',
    shop() + native.dialog('The Corner Coffee Shop keeps<br>stopping', ['App info', 'Close app']),
    ANDROID,
    /Android.*"The Corner Coffee Shop keeps stopping"/,
  ),
  example(
    'a not-responding dialog with a line for the name',
    shop() + native.dialog("The Corner Coffee Shop<br>isn't responding", ['Close app', 'Wait']),
    ['androidGesture'],
    /Android.*"The Corner Coffee Shop isn't responding"/,
  ),
  example(
    "Android 8's crash dialog",
    shop() + native.dialog('Shop has stopped', ['Close app']),
    ['androidButtons'],
    /Android.*"Shop has stopped"/,
  ),
  example(
    "Android's old crash dialog",
    shop() + native.dialog('Unfortunately, Shop has stopped.', ['OK']),
    ['androidButtons'],
    /Android.*Unfortunately/,
  ),
  example("Express's error page", pages.expressError(), MIXED, /Cannot read propert/),
  dark(
    example(
      'a stack trace in the dark',
      pages.expressError(true),
      ['retina', 'notch'],
      /Cannot read propert/,
    ),
  ),
  example('a Java stack trace', pages.javaTrace(), ANDROID, /stack trace.*Cart is not attached/),
  example('a Python traceback', pages.pythonTrace(), MIXED, /stack trace.*division by zero/),
  example("Django's debug page", pages.djangoError(), WEB, /KeyError at/),
  example(
    "Django's page for a class that is not called Error",
    pages.djangoError('NoReverseMatch'),
    WEB,
    /NoReverseMatch at/,
  ),
  example("Rails's debug page", pages.railsError(), ['desktop'], /ParameterMissing in/),
  example("PHP's fatal error under the page's heading", pages.phpError(), WEB, /"Fatal error/),
  example(
    'a Dart trace',
    pages.dartTrace('Bad state: Too many elements'),
    ['notch', 'androidGesture', 'desktop'],
    /stack trace.*Bad state/,
  ),
  dark(
    example(
      "Expo Router's boundary with a long message",
      pages.expoRouterBoundary(),
      ['notch', 'androidButtons'],
      /could not find its provider/,
    ),
  ),
  example(
    "an error boundary inside the app's navigation",
    pages.inSite(
      '<p>Something went wrong:</p><pre>ReferenceError: cart is not defined</pre><p>Try again</p>',
    ),
    ['desktop', 'retina'],
    /"ReferenceError: cart/,
  ),
  example(
    "Next.js's global error",
    pages.notice("This page couldn't load", 'Reload to try again, or go back.', 'Reload'),
    ['desktop'],
    /couldn't load/,
  ),
  example(
    "Chrome's network error",
    pages.notice(
      "This site can't be reached",
      'localhost refused to connect.',
      'ERR_CONNECTION_REFUSED',
    ),
    ['desktop'],
    /be reached/,
  ),
  example("React Router's error page", pages.routerError(), WEB, /Unexpected Application/),
  example("Next.js's production error", pages.nextProductionError(), WEB, /client-side exception/),
  example('a bare 500 page', pages.serverError(), WEB, /Internal Server Error/),
  example('an error boundary', pages.errorBoundary(), MIXED, /Cannot read propert/),
];

export const LOOKALIKES: Example[] = [
  dark(example("a brand in LogBox's colours", pages.brandedApp('#f35369', '#474747'), PHONES)),
  dark(example("a brand in RedBox's colours", pages.brandedApp('#d11a26', '#000'), PHONES)),
  dark(
    example(
      "a brand in Flutter's error colours",
      pages.brandedApp('#900000', '#900000', '#ff6'),
      PHONES,
    ),
  ),
  dark(
    example("a brand in Expo Go's blue", pages.brandedApp('#1b73b4', '#1b73b4'), [
      'androidButtons',
    ]),
  ),
  dark(
    example(
      "a brand in Flutter's error colours that boasts",
      pages.brandedApp('#900000', '#900000', '#ff6', 'Exceptional results, no trial and error'),
      ['notch'],
    ),
  ),
  dark(
    example(
      "a brand in RedBox's colours with its buttons",
      pages.brandedApp('#d11a26', '#000', '#fff', 'Dismiss &emsp; &emsp; Reload'),
      ['notch'],
    ),
  ),
  example(
    'a build dashboard',
    pages.underNavigation(
      '<h1>Build Error</h1><p>Run 88 on release</p><pre>src/cart.ts:3:9 unused variable</pre><p>Run again</p>',
    ),
    WEB,
  ),
  example('a form with validation messages', pages.invalidForm(), MIXED),
  example(
    "an app's own apology",
    pages.notice('Something went wrong', 'We could not load your orders.', 'Try again'),
    MIXED,
  ),
  example(
    "an app's own alert",
    shop() + native.dialog('The payment has stopped', ['Try again', 'OK']),
    ANDROID,
  ),
  example(
    "an app's own alert that offers to close it",
    shop() + native.dialog('The upload has stopped', ['You are offline.', 'Close app']),
    ['androidButtons'],
  ),
  example('a docs page about an exception', pages.docsPage(), MIXED),
  example('a docs page about a failed compile', pages.docsPage('Failed to compile'), WEB),
  example('a docs page about status 500', pages.docsPage('500 Internal Server Error'), WEB),
  dark(
    example('a code editor with a trace in its terminal', pages.codeEditor(), [
      'desktop',
      'retina',
    ]),
  ),
  example(
    "an app's own offline state",
    pages.notice("This page couldn't load", 'You seem to be offline.', 'Retry'),
    MIXED,
  ),
  example(
    'a short reference page for status 502',
    pages.underNavigation(
      '<h1>502 Bad Gateway</h1><p>The payment provider is down.</p><p>See also: Rate limits</p>',
    ),
    WEB,
  ),
  example(
    'a forum post that quotes a PHP error',
    pages.inSite(
      '<p>Fatal error: Out of memory in /srv/shop/cart.php on line 8</p><p>Has anyone seen this?</p><p>2 replies</p>',
    ),
    ['desktop'],
  ),
  example("an error tracker's list", pages.issueList(), MIXED),
];
