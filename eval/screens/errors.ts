import * as native from '../../e2e/support/screens/native-errors.ts';
import { shop } from '../../e2e/support/screens/shop.ts';
import * as pages from './error-pages.ts';
import { ANDROID, dark, type Example, example, IOS, MIXED, PHONES, WEB } from './example.ts';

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
  example("a crash handler's page", pages.crashHandler(), ['androidButtons'], /divide by zero/),
  example('a native crash alert', pages.nativeCrashAlert(), ['homeButton'], /fatal error occurred/),
  example(
    'a trace of bare names',
    pages.bareNames('Something went wrong'),
    ['homeButton'],
    /stack trace/,
  ),
  example("Python's 404 page", pages.pythonNotFound(), ['desktop'], /Error code: 404/),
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
