// Routers that make a page of each file in a folder. Names are relative to the project, with `/`.
import path from 'node:path';
import { joinSteps, toPattern } from './pattern.ts';

interface Router {
  /** Its first group is what the file's name says of the route. */
  page: RegExp;
  steps(name: string): string[] | undefined;
  /** Whether a file is drawn round a page. */
  wraps(file: string, page: string): boolean;
}

const isGroup = (step: string) => /^\(.*\)$/.test(step);
const withoutIndex = (name: string) => name.replace(/(?:^|\/)index$/, '').split('/');
/** The layouts that stand in a page's folder, or in one above it. */
const above = (layout: RegExp) => (file: string, page: string) =>
  layout.test(file) && page.startsWith(`${path.posix.dirname(file)}/`);
/** A page that has the name of a folder, or of the first part of other names, holds those pages. */
const isParent = (file: string, page: string) => {
  const name = file.replace(/(?:[./]route)?(?:\.lazy)?\.\w+$/, '');
  return file !== page && (page.startsWith(`${name}/`) || page.startsWith(`${name}.`));
};

/** `marks` matches a package, or a file at the top, that shows the router to be in use. */
const ROUTERS: Array<Router & { marks: RegExp }> = [
  // Next.js, app router. `_private`, `@slot` and `(.)intercepting` folders hold no page of their own.
  {
    marks: /^next(?:\.config\.\w+)?$/,
    page: /^(?:src\/)?app\/(.*\/|)page\.(?:[jt]sx?|mdx?)$/,
    steps: (name) => (/(?:^|\/)(?:[_@]|\(\.)/.test(name) ? undefined : name.split('/')),
    wraps: above(/\/(?:layout|template)\.[jt]sx?$/),
  },
  // Next.js, pages router
  {
    marks: /^next(?:\.config\.\w+)?$/,
    page: /^(?:src\/)?pages\/(?!api\/|_|404\.|500\.)(.*)\.(?:[jt]sx?|mdx?)$/,
    steps: withoutIndex,
    wraps: above(/\/_(?:app|document)\.[jt]sx?$/),
  },
  // Nuxt, and the plugins that give Vue its way
  {
    marks: /^(?:nuxt(?:\.config\.\w+)?|unplugin-vue-router|vite-plugin-pages)$/,
    page: /^(?:src\/|app\/)?pages\/(.*)\.vue$/,
    steps: withoutIndex,
    wraps: (file, page) =>
      /^(?:src\/|app\/)?(?:app\.vue|layouts\/[^/]+)$/i.test(file) || isParent(file, page),
  },
  // SvelteKit
  {
    marks: /^@sveltejs\/kit$/,
    page: /^src\/routes\/(.*\/|)\+page(?:@[^/]*)?\.(?:svelte|md|svx)$/,
    steps: (name) => name.split('/'),
    wraps: (file, page) =>
      above(/\/\+layout[^/]*$|^src\/app\.html$/)(file, page) ||
      file.startsWith(`${path.posix.dirname(page)}/+page.`),
  },
  // Astro, whose pages import their layouts
  {
    marks: /^astro(?:\.config\.\w+)?$/,
    page: /^src\/pages\/(?!404\.|500\.)(.*)\.(?:astro|mdx?|html)$/,
    steps: (name) => (/(?:^|\/)_/.test(name) ? undefined : withoutIndex(name)),
    wraps: () => false,
  },
  // Remix and React Router, where a folder is a route only through its `route` file
  {
    marks: /^(?:@remix-run\/(?:react|dev)|@react-router\/fs-routes)$/,
    page: /^app\/routes\/([^/]*?)(?:\/route)?\.(?:[jt]sx|mdx?)$/,
    steps: (name) => dotted(name.replace(/(^|\.)_index$/, '$1index')),
    wraps: (file, page) => /^app\/root\.[jt]sx$/.test(file) || isParent(file, page),
  },
  // TanStack Router
  {
    marks: /^@tanstack\/(?:\w+-(?:router|start)|router-plugin)$/,
    page: /^(?:src|app)\/routes\/(?!__root)(.*?)(?:[./]route)?(?:\.lazy)?\.[jt]sx$/,
    steps: (name) => (/(?:^|\/)-/.test(name) ? undefined : dotted(name)),
    wraps: (file, page) => /\/routes\/__root\.[jt]sx$/.test(file) || isParent(file, page),
  },
  // Expo Router
  {
    marks: /^expo-router$/,
    page: /^(?:src\/)?app\/(.*?)(?:\.web)?\.[jt]sx$/,
    steps: (name) =>
      /\+|_layout$|\.(?:ios|android|native)$/.test(name) ? undefined : withoutIndex(name),
    wraps: above(/\/_layout(?:\.web)?\.[jt]sx$/),
  },
];

/** Where no router is, each HTML file is the page at its own path. */
const PLAIN_FILES: Router = {
  page: /^(?!(?:.*\/)?(?:_|(?:templates|partials|includes|layouts|components|src)\/|404\.))(?:public\/)?(.*\.html?)$/,
  steps: (name) => name.replace(/(^|\/)index\.html?$/, '$1').split('/'),
  wraps: () => false,
};

/** In `_auth.posts_.$id`, dots divide the steps, `_auth` is only a layout, and `posts_` is `posts`. */
function dotted(name: string): string[] | undefined {
  const steps = name.replaceAll('[.]', '\0').split(/[./]/);
  if (steps.at(-1)!.startsWith('_')) return undefined;
  return steps
    .filter((step) => step !== 'index' && !step.startsWith('_'))
    .map((step) => step.replace(/_$/, '').replaceAll('\0', '.'));
}

interface FilePage {
  pattern: string;
  wraps(file: string): boolean;
}

/** Tells which page a file is. The project's packages and top files show its router. */
export function fileRouterOf(
  files: string[],
  packages: string[],
): (name: string) => FilePage | undefined {
  const marks = [...packages, ...files.filter((file) => !file.includes('/'))];
  const routers: Router[] = ROUTERS.filter((router) =>
    marks.some((mark) => router.marks.test(mark)),
  );
  if (routers.length === 0) routers.push(PLAIN_FILES);
  return (name) => {
    for (const router of routers) {
      const given = router.page.exec(name)?.[1];
      const steps = given === undefined ? undefined : router.steps(given);
      if (!steps) continue;
      const plain = router === PLAIN_FILES;
      // A server of plain files leads from `/docs` to `/docs/`.
      const pattern = plain
        ? `/${steps.join('/')}`
        : toPattern(joinSteps(steps.filter((step) => !isGroup(step))));
      return { pattern, wraps: (file) => router.wraps(file, name) };
    }
    return undefined;
  };
}
