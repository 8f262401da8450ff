// A react-admin app of eight pages under Vite. `node bench/react-app.ts` starts it by itself.
import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { type DevServer, startDevServer } from '../e2e/support/targets/dev-server.ts';
import { installPackages } from '../scripts/setup/node.mjs';

const RESOURCES = 'orders invoices customers products reviews shipments suppliers'.split(' ');
const COLUMNS = {
  name: 'TextField',
  email: 'TextField',
  date: 'DateField',
  amount: 'NumberField',
  active: 'BooleanField',
  state: 'ChipField',
};
/** Each is a module, which is how an app comes to make hundreds of requests a load. */
const FILTERS = 26;

/** The hashes of its pages. */
const PAGES = ['#/', ...RESOURCES.map((name) => `#/${name}`)];
/** Each of these files shows the words "edition 1". */
export const LEAF = { file: 'src/orders/OrdersNote.jsx', pages: ['#/orders'] };
export const LAYOUT = { file: 'src/layout/AppLayout.jsx', pages: PAGES };

/** Runs a copy of the app, in a git repository of its own. */
export async function startReactApp(): Promise<DevServer> {
  installPackages('bench/react-app');
  const cwd = path.join(import.meta.dirname, 'react-app');
  const written = globSync(['*.{js,json,html}', 'src/**/*.jsx'], { cwd }).map((name) => [
    name,
    readFileSync(path.join(cwd, name), 'utf8'),
  ]);
  const app = await startDevServer({
    files: {
      ...Object.fromEntries([...written, ...RESOURCES.flatMap(filesOf)]),
      'README.md': '# Back office, edition 1\n',
      '.gitignore': 'node_modules\n',
    },
    modules: 'bench/react-app/node_modules',
    command: (port) => [
      'node_modules/vite/bin/vite.js',
      ...['--host', '127.0.0.1', '--port', port, '--strictPort'],
    ],
  });
  const git = execa({ cwd: app.dir });
  await git`git init -q`;
  await git`git add .`;
  await git`git -c user.name=Bench -c user.email=bench@localhost commit -qm Start`;
  return app;
}

const capital = (word: string) => word[0].toUpperCase() + word.slice(1);

/** The names and sources of a list page and its parts. */
function filesOf(resource: string): string[][] {
  const part = (name: string, imports: string, markup: string, props = '') => {
    const component = capital(resource) + name;
    const source = `${imports}\n\nexport const ${component} = (${props}) => ${markup};\n`;
    return { component, source };
  };
  const fromAdmin = (names: string) => `import { ${names} } from 'react-admin';`;
  const note = part(
    'Note',
    "import { Alert } from '@mui/material';",
    `<Alert severity="info">All ${resource} of this year, edition 1</Alert>`,
  );
  const columns = Object.entries(COLUMNS).map(([source, field]) =>
    part(
      `${capital(source)}Column`,
      fromAdmin(`DataTable, ${field}`),
      `<DataTable.Col source="${source}" field={${field}} />`,
    ),
  );
  const filters = Array.from({ length: FILTERS }, (_, n) =>
    part(`Filter${n}`, fromAdmin('TextInput'), '<TextInput {...props} />', 'props'),
  );
  const parts = [note, ...columns, ...filters];
  const imports = parts.map(
    ({ component }) => `import { ${component} } from './${component}.jsx';`,
  );
  const list = part(
    'List',
    [fromAdmin('DataTable, List'), ...imports].join('\n'),
    `(
  <List filters={[${filters.map(({ component }, n) => `<${component} source="tag${n}" />`).join(', ')}]}>
    <${note.component} />
    <DataTable bulkActionButtons={false}>
      ${columns.map(({ component }) => `<${component} />`).join('\n      ')}
    </DataTable>
  </List>
)`,
  );
  return [...parts, list].map(({ component, source }) => [
    `src/${resource}/${component}.jsx`,
    source,
  ]);
}

if (import.meta.main) {
  const app = await startReactApp();
  console.log(`${app.url} serves ${app.dir}. Ctrl-C stops it and removes the folder.`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void app.close());
}
