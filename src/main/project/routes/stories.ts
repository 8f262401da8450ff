// The stories of a Storybook that draw an edit. Each is a page by itself.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { stemOf } from '../../../shared/file-names.ts';
import { fetchFromApp } from '../../capture/app-client.ts';
import { namesIn } from '../../system/files.ts';
import type { Project } from '../project.ts';
import { isAvoided } from './address.ts';
import { hopsFrom, readGraph } from './graph.ts';
import { nameIn } from './listing.ts';
import type { Page, Site } from './site.ts';

const INDEX_LIMIT_MS = 5000;
/** With nothing to say where an edit shows, this many components get a look. */
const MAX_UNTIED = 12;

/** So many of a component's stories come before those of the components that draw it. */
const FIRST_STORIES = 6;

const Index = z.object({
  entries: z.record(
    z.string(),
    z.object({ id: z.string(), type: z.string(), importPath: z.string() }),
  ),
});

interface Story {
  route: string;
  file: string;
}

/** Storybook gives no index while a story is too broken to read, so the last one stands in. */
const indexes = new LRUCache<string, z.infer<typeof Index>>({ max: 20 });

export const isStory = (file: string): boolean => /\.stor(?:y|ies)\.\w+$/.test(file);

export const hasStorybook = ({ root }: Project): boolean =>
  existsSync(path.join(root, '.storybook'));

/** As a target, a Storybook is the page in which it draws one story alone. */
export const storybookAt = (server: string): string => new URL('iframe.html', server).href;

export const isStorybook = ({ project, target }: Pick<Site, 'project' | 'target'>): boolean =>
  /^https?:.*\/iframe\.html$/.test(target) && hasStorybook(project);

/** The story that an address shows, and where the list of all stories is. */
export function storyAt(url: string): { id: string; index: string } | undefined {
  const { pathname, searchParams } = new URL(url);
  const id =
    pathname.endsWith('/iframe.html') &&
    searchParams.get('viewMode') === 'story' &&
    searchParams.get('id');
  return id ? { id, index: new URL('index.json', url).href } : undefined;
}

/** Each story of an edited component, then one of each other component that draws it. */
export async function storiesFor(
  { project, target }: Pick<Site, 'project' | 'target'>,
  edited: string[],
): Promise<Page[]> {
  const { root, config } = project;
  const stories = (await storiesAt(target, root)).filter(({ route }) => !isAvoided(config, route));
  const byFile = Map.groupBy(stories, ({ file }) => file);
  const files = edited.map((file) => nameIn(root, file));
  const setup = namesIn(path.join(root, '.storybook')).map((name) => `.storybook/${name}`);
  const { users } = await readGraph(root, [...byFile.keys(), ...setup, ...files]);
  const firsts = (of: string[]) => of.map((file) => byFile.get(file)![0]!);
  const as = (reach: Page['reach']) => (story: Story) => ({
    route: story.route,
    reach,
    isClientRoute: true,
  });

  const any = firsts([...byFile.keys()]).slice(0, MAX_UNTIED);
  if (files.length === 0) return any.map(as('unknown'));
  const pages = files.flatMap((file) => {
    const hops = hopsFrom(file, users);
    const drawing = [...hops.keys()].filter((each) => byFile.has(each));
    if (drawing.length === 0)
      return any.map(as(setup.some((each) => hops.has(each)) ? 'reaches' : 'unknown'));
    const nearest = drawing.filter((each) => hops.get(each) === hops.get(drawing[0]!));
    // Other components' stories may import it just as its own do.
    const stem = stemOf(file).toLowerCase();
    const named = nearest.filter((each) => stemOf(each).toLowerCase() === stem);
    const own = named.length > 0 || nearest.length > 1 ? named : nearest;
    const stories = own.flatMap((each) => byFile.get(each)!).map(as('shows'));
    const others = firsts(drawing.filter((each) => !own.includes(each))).map(as('reaches'));
    return [...stories.slice(0, FIRST_STORIES), ...others, ...stories.slice(FIRST_STORIES)];
  });
  const inOrder = pages.toSorted(
    (a, b) => Number(a.reach === 'unknown') - Number(b.reach === 'unknown'),
  );
  return [...Map.groupBy(inOrder, ({ route }) => route).values()].map(([first]) => first!);
}

async function storiesAt(target: string, root: string): Promise<Story[]> {
  const signal = AbortSignal.timeout(INDEX_LIMIT_MS);
  const index = await fetchFromApp(new URL('index.json', target), signal)
    .then(async (response) => Index.parse(await response.json()))
    .catch(() => indexes.get(root));
  indexes.set(root, index);
  return Object.values(index?.entries ?? {})
    .filter(({ type }) => type === 'story')
    .map(({ id, importPath }) => ({
      route: `${new URL(target).pathname}?id=${encodeURIComponent(id)}&viewMode=story`,
      file: nameIn(root, importPath),
    }));
}
