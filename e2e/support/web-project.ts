import { makeFolder, packageUsing } from '../../src/testing/folder.ts';
import { startSite } from './targets/site.ts';
import { startApp } from './workbench.ts';

export const page = (title: string, more = '') =>
  `<h1>${title}</h1><p>Welcome to the shop</p>${more}`;

export const THROWS = '<script>throw new Error("No price")</script>';

/** A site, and an agent in its project. The viewport is a phone's, so each page is one view. */
export async function startWebProject(
  pages: object,
  config: object | null = {},
  files = {},
  waits = {},
) {
  const site = await startSite({ '/': page('Home'), ...pages });
  const settings = config && {
    '.glance.json': { target: site.url, viewport: '400x300', ...config },
  };
  const project = makeFolder({ 'package.json': packageUsing('vite'), ...settings, ...files });
  const app = startApp({}, waits);
  const agent = app.agent(project);
  await agent.turn();
  /** An edit after which the server gives `html` at a route. */
  const serve = (route: string, html: string, file = 'App.tsx') =>
    agent.edit(file, html, () => (site.pages[route] = html));
  return { site, project, app, agent, serve };
}
