// Every page that a diff reaches, at each width and theme. Nobody is waiting to go on working.
import { existsSync } from 'node:fs';
import { isFault } from '../../shared/verdicts.ts';
import type { Comparison } from '../check/compare-views.ts';
import type { JudgedView, JudgedViews } from '../check/judge-view.ts';
import {
  defaultViews,
  distinct,
  type NamedView,
  namedViews,
  namesView,
  planPages,
  variantsOf,
} from '../check/plan.ts';
import type { Page, Site } from '../project/routes/index.ts';
import { pagesFor, routesOf } from '../turn/pages.ts';
import { keyOf } from '../views/view.ts';

/** A little less than the command waits for an answer. */
const LIMIT_MS = 55 * 60_000;

export async function judgePages(
  comparison: Comparison,
  site: () => Site,
  named: NamedView,
  signal: AbortSignal,
): Promise<JudgedViews> {
  const { app, place, files } = comparison.subject;
  const { config } = place.project;
  const dueAt = Date.now() + LIMIT_MS;
  const asking = { dueAt, signal };
  const reached = () => pagesReached(site(), files);

  const usual = defaultViews(app, config, await reached());
  let plan = namesView(named) ? namedViews(app, config, named, usual[0].view.route) : usual;
  const isOpen = !namesView(named) && !config.views;
  if (isOpen) {
    const pages = plan.filter(
      ({ view }) => !view.scheme && view.viewport === plan[0].view.viewport,
    );
    plan = distinct(pages.flatMap(everyWay));
  }
  let seen = await comparison.judge(plan, asking);

  // The pages that have been shown may link to more.
  while (isOpen && Date.now() < dueAt) {
    const keys = new Set(plan.map(({ view }) => keyOf(view)));
    const more = planPages(app, config, await reached()).filter(
      ({ view }) => !keys.has(keyOf(view)),
    );
    if (more.length === 0) break;
    plan = distinct([...plan, ...more.flatMap(everyWay)]);
    seen = await comparison.judge(plan, asking);
  }

  // A server that has just started may fail a page while it builds. Steps are never taken twice.
  const mayRepeat = !plan.some(({ view }) => view.steps);
  if (!mayRepeat || (!seen.judged.some(isDoubtful) && seen.leftOut.length === 0)) return seen;
  comparison.forget((judged) => !!judged && isDoubtful(judged));
  return comparison.judge(plan, asking);
}

/** A deleted file leads to the pages that used it, but its own page is meant to be gone. */
async function pagesReached(site: Site, files: string[]): Promise<Page[]> {
  const { pages } = await pagesFor(site, files);
  const left = files.filter((file) => existsSync(file));
  if (left.length === files.length) return pages;
  const found = [await pagesFor(site, left), await pagesFor(site, [])];
  const kept = new Set(found.flatMap(routesOf));
  return pages.filter(({ route }) => kept.has(route));
}

const everyWay: typeof variantsOf = (planned) =>
  variantsOf(planned).map((each) => ({ ...each, isPrecaution: true }));

const isDoubtful = ({ judgement: { verdict }, before }: JudgedView): boolean =>
  isFault(verdict) || verdict === 'NO_BASELINE' || before?.signals.page?.text.length === 0;
