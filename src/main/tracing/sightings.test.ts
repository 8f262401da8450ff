import { describe, expect, test } from 'vitest';
import { makeFolder } from '../../testing/folder.ts';
import { sightComponent } from './components.ts';
import { editedLiterals, sightLiterals } from './literals.ts';
import { editedRules, sightRules } from './style-rules.ts';

const treeOf = (nodes, origins = {}) => ({
  nodes,
  origins: { places: [], components: [], shapeNames: [], ...origins },
});

describe('a style sheet', () => {
  const page = treeOf([{ classes: 'card card-title _row_x1y2 md:flex' }], { shapeNames: ['bar'] });
  // A plus marks the edited lines.
  test.each([
    ['a.css', '.card { top: 0 }\n.dialog {\n+ color: red;\n}', 'unseen'],
    ['a.css', '.dialog { top: 0 }\n.card:not(.old):hover {\n+ color: red\n}', 'shown'],
    ['a.css', '+@media (width < 9em) {\n+ .card .dialog { top: 0 }\n+}', 'unseen'],
    ['a.css', '+.dialog, .md\\:flex { top: 0 }', 'shown'],
    ['a.css', '+.bar { fill: red }', 'shown'],
    ['a.css', '+.dialog { top: 0 }\n+h1 { top: 0 }', undefined],
    ['a.css', '+.dialog { top: 0 }\n+@keyframes spin { to { top: 0 } }', undefined],
    ['a.css', '+/* .dialog { top: 0 } */', undefined],
    ['a.scss', '+$accent: red;\n.dialog {\n+ color: $accent;\n}', undefined],
    ['a.scss', '@mixin wide {\n+ .dialog { top: 0 }\n}', undefined],
    ['a.scss', '.card {\n &-title {\n+ top: 0;\n }\n}', 'shown'],
    ['a.module.css', '+.row { top: 0 }', 'shown'],
    ['a.module.css', '+.cell { top: 0 }', 'unseen'],
  ])('%s with %j is %s', (file, marked, sighting) => {
    const { text, addedAt } = editOf(marked);
    expect(sightRules(file, editedRules(text, addedAt), [page])).toBe(sighting);
  });
});

describe('a template', () => {
  const before = treeOf([{ text: 'Old news', classes: 'note' }]);
  const after = treeOf([{ text: 'Tom & Jerry, 3 ITEMS left', classes: 'note wide' }]);
  test.each([
    ['+<p>{{ n }} items left</p>', '', 'shown'],
    ['+<p>Tom &amp; Jerry</p>', '', 'shown'],
    ['{% if not n %}\n+<p class="note">Sold out</p>\n{% endif %}', '', 'unseen'],
    ['+<p class="note wide">{{ n }}</p>', '<p class="note">{{ n }}</p>', 'shown'],
    ['+<p class="alert"><%= n %></p>', '', 'unseen'],
    ['+<p hidden>Sold out</p>', '<p>Old news</p>', 'shown'],
    ['+<p>{% trans "Sold out" %}</p>', '', undefined],
    ['<script>\n+ start\n</script>\n+<title>Sold out</title><!-- Gone -->', '', undefined],
    ['+<p style="top: 0">Sold out</p>', '<p>Sold out</p>', undefined],
  ])('with %j for %j is %s', (marked, removed, sighting) => {
    const { text, addedAt } = editOf(marked);
    const literals = editedLiterals(text, { addedAt, removed });
    expect(sightLiterals(literals, [{ before, after }])).toBe(sighting);
  });
});

describe('a component', () => {
  const CARD = 'export const Card = () => <p>Hi</p>;';
  const VITE = 'http://localhost:3000/src/App.tsx?t=1';
  test.each([
    ['Card.tsx', CARD, VITE, 'unseen'],
    ['Card.tsx', CARD, 'http://localhost:3000/base/web/src/Card.tsx', 'shown'],
    ['Card.tsx', CARD, 'about://React/Server/webpack-internal:///(rsc)/./src/Card.tsx?9', 'shown'],
    ['Card.tsx', CARD, 'webpack-internal:///(app-pages-browser)/./src/App.tsx', 'unseen'],
    ['Card.tsx', CARD, 'http://localhost:3000/bundle.js', undefined],
    ['Card.tsx', CARD, 'src/App.vue', undefined],
    ['Card.tsx', `${CARD}\nexport const LABEL = 'Hi';`, VITE, undefined],
    ['Card.tsx', `${CARD}\nexport { Card, useCard };`, VITE, undefined],
    ['Card.tsx', 'const Card = () => <Box>Hi</Box>;\nexport { Card };', VITE, 'unseen'],
    ['Card.tsx', 'export function Card() { useState<string>(); return null }', VITE, undefined],
    ['Card.tsx', `${CARD}\n/*\nexport const old = 1;\n*/`, VITE, 'unseen'],
    ['Card.tsx', `${CARD} export const { a, b } = labels;`, VITE, undefined],
    ['Card.vue', '<template><p>Hi</p></template>', 'src/App.vue', 'unseen'],
  ])('%s with %j, where %s drew the page, is %s', (name, text, drawnBy, sighting) => {
    const project = makeFolder({ 'web/src/App.tsx': '', 'web/src/App.vue': '', 'bundle.js': '' });
    const tree = treeOf([], { places: [{ file: drawnBy }] });
    const edited = { file: project.at(`web/src/${name}`), root: project.root, text };
    expect(sightComponent(edited, [tree])).toBe(sighting);
  });

  test.each([
    [-1, undefined],
    [0, 'unseen'],
  ])('whose markup is drawn from place %i, among client components, is %s', (place, sighting) => {
    const project = makeFolder({ 'src/App.tsx': '' });
    const tree = treeOf([{ text: 'Hi' }], { places: [{ file: VITE }], ofNodes: [place] });
    const edited = {
      file: project.at('src/Card.tsx'),
      root: project.root,
      text: `// Vars\nconst data = {\n  size: 'big'\n}\n${CARD}`,
    };
    expect(sightComponent(edited, [tree])).toBe(sighting);
  });

  test.each([
    [CARD, ['App', 'CardList'], 'unseen'],
    ['export default function Card() { return <p>Hi</p> }', ['App'], 'unseen'],
    [CARD, ['App', 'Card2'], undefined],
    [CARD, [], undefined],
    ['export const Card = memo(() => <p>Hi</p>);', ['App', ''], undefined],
    ['const A = () => <p>Hi</p>;\nexport default () => <p>Hi</p>;', ['App'], undefined],
    ['const A = () => <p>Hi</p>;\nroot.render(<p>Hi</p>);', ['App'], undefined],
  ])('%j, where places are missing and %j drew the page, is %s', (text, components, sighting) => {
    const project = makeFolder({ 'src/App.tsx': '' });
    const tree = treeOf([], { places: [{ file: VITE }], isPartial: true, components });
    const edited = { file: project.at('src/Card.tsx'), root: project.root, text };
    expect(sightComponent(edited, [tree])).toBe(sighting);
  });

  test('that left no name is not unseen while its markup is on the page', () => {
    const { root, at } = makeFolder();
    const tree = treeOf([{ text: 'Hi', classes: 'card' }], { components: ['App'] });
    const sight = (words) =>
      sightComponent(
        {
          file: at('Card.tsx'),
          root,
          text: `export const Card = () => <p className="card">${words}</p>;`,
        },
        [tree],
      );
    expect([sight('Hi'), sight('Bye')]).toEqual([undefined, 'unseen']);
  });
});

const editOf = (marked: string) => ({
  text: marked.replace(/^\+/gm, ''),
  addedAt: marked.split('\n').flatMap((line, index) => (line[0] === '+' ? index + 1 : [])),
});
