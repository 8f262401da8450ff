import { expect, test } from 'vitest';
import { PHONE } from '../../shared/check.ts';
import { EMPTY_CONFIG } from '../project/config.ts';
import { keyOf } from '../views/view.ts';
import { followUps } from './follow-ups.ts';
import { defaultViews, namedViews } from './plan.ts';
import { summarise } from './summarise.ts';

const app = { target: 'http://localhost:3000/', trusted: false };
const pages = (...routes) => routes.map((route) => ({ route, reach: 'reaches' }));
const seen = (verdict, view = {}, { page, explained, ...more } = {}) => ({
  view: { target: app.target, route: '/', ...view },
  after: { signals: { page } },
  judgement: { verdict, reason: `It is ${verdict}.`, warnings: [], explained },
  ...{ settled: true, hadFaultBefore: false, ...more },
});
const sum = (judged, given = {}, leftOut = []) =>
  summarise({ judged, leftOut }, { mustChange: true, onlyNews: false, ...given });
const keys = (plan) => plan.map(({ view }) => keyOf(view).replace('localhost:3000', ''));

test('a broken view decides, and the reason names it unless it is the usual one', () => {
  const cart = { route: '/cart', viewport: PHONE };
  expect(sum([seen('PASS'), seen('BROKEN', cart), seen('BLANK', { route: '/a' })])).toMatchObject({
    ...{ verdict: 'BLANK', failing: true, reason: 'On /a: It is BLANK.' },
    warnings: ['Also failing: /cart at 390 px.'],
  });
  expect(sum([seen('PASS'), seen('BROKEN', cart)]).reason).toBe(
    'At 390 px on /cart: It is BROKEN.',
  );
  expect(sum([seen('PASS')]).reason).toBe('It is PASS.');
});

test('a change on any view is enough, and none fails only if one was owed', () => {
  expect(sum([seen('NO_CHANGE'), seen('PASS', { scheme: 'dark' })])).toMatchObject({
    ...{ verdict: 'PASS', failing: false, reason: 'In dark mode: It is PASS.' },
  });
  const unchanged = [seen('NO_CHANGE'), seen('NO_CHANGE', { route: '/a' }, { explained: true })];
  expect(sum(unchanged)).toMatchObject({ failing: true, reason: 'On /a: It is NO_CHANGE.' });
  expect(sum(unchanged, { mustChange: false }).failing).toBe(false);
});

test('with no before of the page that shows the edit, the others prove nothing', () => {
  expect(sum([seen('NO_BASELINE'), seen('NO_CHANGE', { route: '/a' })]).verdict).toBe(
    'NO_BASELINE',
  );
  expect(sum([seen('NO_CHANGE'), seen('NO_BASELINE', { route: '/a' })])).toMatchObject({
    ...{ verdict: 'NO_CHANGE', warnings: ['There is no before to compare with for /a.'] },
  });
});

test('another page that was broken all along is a warning', () => {
  const old = seen('BLANK', { route: '/old' }, { isPrecaution: true, hadFaultBefore: true });
  expect(sum([seen('PASS'), old])).toMatchObject({
    ...{ verdict: 'PASS', warnings: [expect.stringMatching(/^On \/old: It was so before/)] },
  });
});

test('as_is keeps defects, but no error screen', () => {
  const given = { expect: 'as_is', reason: 'a bleed by design' };
  expect(sum([seen('BROKEN')], given)).toMatchObject({ failing: false, expected: given.reason });
  expect(sum([seen('BROKEN'), seen('ERROR_SCREEN', { route: '/a' })], given).failing).toBe(true);
});

test('a redirect, a page that was cut and the views left out are all said', () => {
  const page = { url: 'http://localhost:3000/login?next=/', cut: 'The page was cut.' };
  const leftOut = [
    { view: { ...app, route: '/a' } },
    { view: { ...app, route: '/b' }, cause: 'No.' },
  ];
  expect(sum([seen('NO_CHANGE', {}, { page })], {}, leftOut)).toMatchObject({
    reason: expect.stringMatching(
      /\/ redirected to \/login.*needs a login.*Still being looked at: \/a\.$/,
    ),
    warnings: ['The page was cut.', 'Glance could not look at /b: No.'],
  });
});

test('by default: the page of the edit in every width and theme, and the others that it reaches', () => {
  const routes = pages('/cart', '/a', '/b', '/c', '/d', '/e');
  expect(keys(defaultViews(app, EMPTY_CONFIG, routes))).toEqual([
    ...['/cart 1280x800', '/cart 390x844', '/cart 1280x800 dark'],
    ...['/a', '/b', '/c', '/d', '/e'].map((route) => `${route} 1280x800`),
  ]);
  const views = [{ route: '/x', scheme: 'dark' }];
  expect(keys(defaultViews(app, { ...EMPTY_CONFIG, views }, routes))).toEqual(['/x 1280x800 dark']);
});

test('the first view is a guess unless somebody named it', () => {
  const listed = { ...EMPTY_CONFIG, views: [{ route: '/cart' }] };
  const plans = [
    defaultViews(app, EMPTY_CONFIG, pages('/cart')),
    defaultViews(app, listed, pages('/cart')),
    namedViews(app, EMPTY_CONFIG, { route: '/cart' }),
  ];
  expect(plans.map(([first]) => first.isGuess)).toEqual([true, undefined, undefined]);
});

test('arguments name one view, but a route alone gets every width', () => {
  const named = (view) => keys(namedViews(app, EMPTY_CONFIG, view, '/cart'));
  expect(named({ steps: ['click Pay'] })).toEqual(['/cart 1280x800 ["click Pay"]']);
  expect(named({ route: 'about' })).toHaveLength(3);
  expect(() => named({ route: '//127.0.0.1:1/' })).toThrow(/not a page of/);
  expect(() => named({ steps: ['tap Pay'] })).toThrow(/starts no step/);
});

test.each([
  [{ '/cart': 'Added a hat.' }, ['/cart 390x844']],
  [{ '/': 'Added 2 links.', '/cart': 'Added 3 links.' }, []],
  [{ '/': 'Added a link.', '/cart': 'Added a hat.' }, ['/cart 390x844']],
  [{}, ['/cart 390x844']],
])('the widths go to each page that shows the edit in its own way: %j', async (changed, more) => {
  const plan = defaultViews(app, EMPTY_CONFIG, pages('/', '/cart'));
  const judged = plan.map(({ view }) => {
    const text = changed[view.route];
    const each = seen(text ? 'PASS' : 'NO_CHANGE', view);
    return { ...each, judgement: { ...each.judgement, changes: text ? [{ text }] : [] } };
  });
  expect(keys(await followUps({ files: [] }, judged, plan))).toEqual(more);
});
