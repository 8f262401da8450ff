import { readFileSync } from 'node:fs';
import { makeFolder } from '../../src/testing/folder.ts';
import { startSite } from './targets/site.ts';
import { startApp } from './workbench.ts';

/** A plain page, and an agent that replaces pieces of it. */
export async function startPage(
  html: string,
  config: object = { viewport: '400x300' },
  pages = {},
) {
  const site = await startSite({ '/': html, ...pages });
  const project = makeFolder({
    '.glance.json': { target: site.url, ...config },
    'index.html': html,
    'about.html': '<h1>About</h1>',
  });
  const app = startApp();
  const agent = app.agent(project);
  await agent.turn();
  const edit = (...pairs: Array<[string, string]>) => {
    const old = readFileSync(project.at('index.html'), 'utf8');
    const next = pairs.reduce((text, [from, to]) => text.replace(from, to), old);
    return agent.edit('index.html', next, () => (site.pages['/'] = next));
  };
  return { site, project, app, agent, edit };
}

export const outcomesOf = (check) =>
  Object.fromEntries(check.controls.map((it) => [it.name, it.outcome]));
