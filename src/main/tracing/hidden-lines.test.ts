import { describe, expect, test } from 'vitest';
import { findHiddenLines } from './hidden-lines.ts';
import { SourceMaps } from './source-maps.ts';

/** A plus marks the edited lines. */
async function hiddenIn(file, marked, { nodes = [], lines = [], owed, unrun, ...origins } = {}) {
  const text = marked.replace(/^\+/gm, '');
  const addedAt = marked.split('\n').flatMap((line, index) => (line[0] === '+' ? index + 1 : []));
  const places = lines.map((line) => ({ file: `http://localhost/src/${file}`, line }));
  const tree = { title: 'Shop', nodes, origins: { places, shapeNames: [], ...origins } };
  const edited = { file: `/app/src/${file}`, text, addedAt, owed, unrun };
  return findHiddenLines(edited, [tree], new SourceMaps({ target: 'http://localhost/' }));
}

describe('in a component', () => {
  const ORDERS = `export const Orders = ({ rows }) => (
  <Page>
+   <h1>{t('orders')}</h1>
    <Dialog open={isOpen}>
+     <Field
+       width={0}
+     />
      <Button>{t('save')}</Button>
    </Dialog>
+   <Route path="/new" />
+   <Trans>Welcome back</Trans>
  </Page>
);`;
  const nodes = [{ text: 'Welcome back' }];

  test('what lies in an element that React did not draw is hidden', async () => {
    const found = await hiddenIn('Orders.tsx', ORDERS, { nodes, lines: [2, 3] });
    expect(found).toEqual({ lines: [5, 6, 7], isMost: false });
  });

  test.each([
    ['it is open', { lines: [2, 3, 4, 8] }],
    ['React kept only some places', { lines: [2, 3], isPartial: true }],
    ['a compiler has shifted the lines', { lines: [21, 22] }],
    ['an earlier view showed it', { lines: [2, 3], owed: [3] }],
  ])('nothing is hidden if %s', async (_, page) => {
    expect((await hiddenIn('Orders.tsx', ORDERS, { nodes, ...page })).lines).toEqual([]);
  });

  test("a chart's settings are not hidden, though React draws nothing for them", async () => {
    const marked = `const Shares = () => (
  <div>
    <Pie
+     innerRadius="50%"
    >{rows.map((row) => <Cell fill={row.colour} />)}</Pie>
  </div>
);`;
    expect((await hiddenIn('Shares.tsx', marked, { lines: [2] })).lines).toEqual([]);
  });

  test('words tell where there are no places, and code is not taken for words', async () => {
    const marked = `const Cart = () => {
+ const [rows] = useState<Array<Row>>(all as Row[]);
+ // Shown to <b>everyone</b>
  return <>
+   <p>Your cart</p>
+   {!rows.length && <p>Nothing &amp; nobody</p>}
+   <select><option>Newest first</option></select>
  </>;
};`;
    const { lines } = await hiddenIn('Cart.tsx', marked, { nodes: [{ text: 'YOUR CART' }] });
    expect(lines).toEqual([6]);
  });
});

test.each([
  [{ uncalled: [1], notTaken: [] }, [1], false],
  [{ uncalled: [], notTaken: [2] }, [], false],
  [{ uncalled: [1], notTaken: [2] }, [1, 2], true],
])('of code that never ran, %j hides %j', async (unrun, lines, isMost) => {
  expect(await hiddenIn('sum.ts', '+a();\n+b();\n+c();', { unrun })).toMatchObject({
    lines,
    isMost,
  });
});

describe('in a template', () => {
  const marked = `+{% block title %}Shop{% endblock %}
+<h1 class="title">{{ name }}</h1>
<div class="modal fade hidden">
+ <p class="title">{{ price }}</p>
+ <my-price class="gone" />
+ <b>{{ tax }}</b>
+ <i>Pay now</i>
</div>`;

  test('what lies in an element whose classes no page has is hidden', async () => {
    const found = await hiddenIn('shop.html', marked, { nodes: [{ classes: 'title' }] });
    expect(found).toEqual({ lines: [4, 5, 6, 7], isMost: true });
  });

  test('an element is known again when a script has taken one of its classes', async () => {
    const nodes = [{ classes: 'title' }, { classes: 'modal fade show' }, { text: 'Pay now' }];
    expect((await hiddenIn('Shop.vue', marked, { nodes })).lines).toEqual([]);
  });
});

test('rules that match nothing are hidden, and weigh as much as their lines', async () => {
  const marked =
    '+.dialog { top: 0 }\n+.menu { top: 0 }\n.card {\n+top: 0;\n+left: 0;\n+right: 0;\n+gap: 0;\n}';
  const found = await hiddenIn('site.css', marked, { nodes: [{ classes: 'card' }] });
  expect(found).toEqual({ lines: [1, 2], isMost: false });
});
