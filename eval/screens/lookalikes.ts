import * as native from '../../e2e/support/screens/native-errors.ts';
import { shop } from '../../e2e/support/screens/shop.ts';
import * as pages from './error-pages.ts';
import { ANDROID, dark, type Example, example, MIXED, PHONES, WEB } from './example.ts';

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
  example(
    'a log with times',
    pages.logViewer('Shop', ['09:41:07 Started', '09:41:09 Fatal error']),
    ['androidButtons'],
  ),
  example('a log with a title', pages.logViewer('Device logs', ['Started']), ['androidButtons']),
  example("a profiler's list of names", pages.bareNames('Slowest calls'), ['homeButton']),
  example("an error tracker's list", pages.issueList(), MIXED),
];
