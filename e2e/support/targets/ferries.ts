// A site whose source reads as a Flask app's, and whose pages a test serves by hand.
import { makeFolder } from '../../../src/testing/folder.ts';
import { answer, startSite } from './site.ts';
import { startApp } from '../workbench.ts';

export const route = (path: string, name: string, first = '') =>
  `@app.route('${path}')\ndef ${name}(id=0):\n${first}    return render_template('${name}.html')\n`;
export const APP = [
  'from flask import Flask, render_template\napp = Flask(__name__)\n',
  route('/', 'home'),
  route('/fares', 'fares'),
  route('/news', 'news'),
  route('/crew', 'crew'),
  route('/boats/<int:id>', 'boat'),
  route('/inbox', 'inbox', '    db.session.commit()\n'),
].join('\n');
const SHEET = '.fare {\n  color: navy;\n}\n.is-late {\n  color: maroon;\n}\n';
export const FORM =
  '<form method="post"><input aria-label="Note" name="desc"><button>Save</button></form>';

export async function startFerries(pages = {}, files = {}) {
  const page = (html: string) => `<link rel="stylesheet" href="/static/site.css">${html}`;
  const project = makeFolder({
    'requirements.txt': 'flask',
    'app.py': `${APP}\nNOTE = lambda: request.form['desc']\n`,
    'static/site.css': SHEET,
    'templates/home.html': '<h1>Ferries</h1>',
    'templates/fares.html': '<p class="fare">Nine euros</p>',
    'templates/news.html': '<p id="news">No delays</p>',
    'templates/crew.html': `{% include "_card.html" %}${FORM}`,
    'templates/inbox.html': '{% include "_card.html" %}',
    'templates/_card.html': '<p>Ada</p>',
    'templates/boat.html': '<h1>Boat {{ id }}</h1>',
    ...files,
  });
  let sheet = SHEET;
  const site = await startSite({
    '/': page('<h1>Ferries</h1><a href="/boats/1">One</a> <a href="/boats/2">Two</a>'),
    '/fares': page('<p class="fare">Nine euros</p>'),
    '/news': page(`<p id="news">No delays</p><script>news.className = 'is-' + 'late'</script>`),
    '/crew': page(`<p>Ada</p>${FORM}`),
    '/boats/1': page('<h1>Boat 1</h1>'),
    '/boats/2': page('<h1>Boat 2</h1>'),
    '/static/site.css': answer('text/css', () => sheet),
    ...pages,
  });
  project.write('.glance.json', JSON.stringify({ target: site.url, viewport: '400x300' }));
  const agent = startApp().agent(project);
  await agent.turn();
  const restyle = (from: string, to: string) => {
    const next = sheet.replace(from, to);
    return agent.edit('static/site.css', next, () => (sheet = next));
  };
  const serve = (file: string, text: string, pages: object) =>
    agent.edit(file, text, () => Object.assign(site.pages, pages));
  return { agent, site, page, restyle, serve };
}
