import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { selectorOf } from '../../../../../../src/main/judge/page/selector.ts';
import { useDrawing } from '../../../../../support/targets/drawn.ts';

const draw = useDrawing();

test('an element has its parent, role, name, box, text and styles', async () => {
  const { tree } = await draw(`<title>Trips</title>
    <main style="width: 50%; margin: 0 auto"><h1>Night <b>trains</b></h1>
    <label for=to>Going to</label><input id=to value=Nice><input type=checkbox checked>
    <button style="color: oklch(0 0 0 / 50%); height: 30px" disabled>Book</button></main>`);
  const one = (tag: string) => tree.nodes.find((node) => node.tag === tag)!;
  expect(tree.title).toBe('Trips');
  expect(one('h1')).toMatchObject({ role: 'heading', name: 'Night trains', text: 'Night' });
  expect(tree.nodes[one('b').parent]).toBe(one('h1'));
  expect(one('input')).toMatchObject({ role: 'textbox', name: 'Going to', value: 'Nice' });
  expect(tree.nodes.find(({ role }) => role === 'checkbox')!.checked).toBe(true);
  expect(one('button')).toMatchObject({ disabled: true, box: { h: 30 } });
  expect(one('main').box).toMatchObject({ x: 128, w: 224 });
  expect(tree.styles[one('main').style]).toMatchObject({ width: '50%', margin: '0px auto' });
  expect(tree.styles[one('button').style].color).toBe('rgba(0, 0, 0, 0.5)');
});

test('no password enters it, masked, revealed or hidden', async () => {
  const { tree, signals } = await draw(`<input type=password value=sesame1>
    <input autocomplete=new-password value=sesame2><input name=password value=sesame3>
    <input style="-webkit-text-security: disc" value=sesame4>
    <p style="-webkit-text-security: disc">sesame5</p>
    <dialog>Log in <input type=password value=sesame6></dialog>`);
  expect(tree.nodes.filter(({ tag }) => tag === 'input')).toHaveLength(4);
  expect(JSON.stringify([tree, signals])).not.toContain('sesame');
});

test('shadow roots and iframes are read, in the pixels of the frame', async () => {
  const { tree, signals } = await draw(`<x-fare id=fare>Second</x-fare>
    <iframe id=map style="position: absolute; left: 100px; top: 80px; border: 5px solid"
      srcdoc="<body style='margin: 0'><b style='display: block'>Third</b>"></iframe>
    <script>fare.attachShadow({ mode: 'open' }).innerHTML = '<p>First</p><slot></slot>'</script>`);
  const at = (text: string) => tree.nodes.findIndex((node) => node.text === text);
  expect(signals.page!.text.map(({ text }) => text)).toEqual(['First', 'Second', 'Third']);
  expect(tree.nodes[at('Third')].box).toMatchObject({ x: 105, y: 85 });
  expect(selectorOf(tree, at('First'))).toBe('#fare >>> p');
  expect(selectorOf(tree, at('Third'))).toBe('#map >>> body > b');
});

test('a selector tells an element from its likes', async () => {
  const list = '<li class="trip md:flex"><b>Nice</b><li class=trip><b>Rome</b>';
  const { tree } = await draw(`<ul id=past>${list}</ul><ul id=next>${list}</ul>`);
  expect(selectorOf(tree, tree.nodes.length - 1)).toBe('#next > li.trip:nth-child(2) > b');
});

test('what is closed is kept apart, with the control that opens it', async () => {
  const { tree } = await draw(`<button commandfor=ask>Cancel</button><dialog id=ask>Sure?</dialog>
    <button>Sort</button><ul role=menu hidden><li>By price</ul>
    <details><summary>Luggage</summary>Two bags</details>
    <a href=#back>Return</a><div id=back role=tabpanel style="visibility: hidden">On Sunday</div>
    <button data-bs-target=.fares>Fares</button><p>Or</p><div class="modal fares" hidden>Nine</div>`);
  const parts = tree.hidden.map(({ kind, texts, opener }) => [
    kind,
    ...texts,
    tree.nodes[opener!].name,
  ]);
  expect(parts).toEqual([
    ['dialog', 'Sure?', 'Cancel'],
    ['menu', 'By price', 'Sort'],
    ['details', 'Two bags', 'Luggage'],
    ['tab', 'On Sunday', 'Return'],
    ['dialog', 'Nine', 'Fares'],
  ]);
  expect(tree.modal).toBeUndefined();
});

test('it names the modal that is open', async () => {
  const { tree } = await draw('<dialog id=ask>Sure?</dialog><script>ask.showModal()</script>');
  expect(tree.nodes[tree.modal!]).toMatchObject({ id: 'ask', topLayer: true });
});

test('it says when a limit cuts it', async () => {
  const page = '<p>Nice</p>'.repeat(8);
  expect((await draw(page, { maxElements: 10 })).tree.cut).toBeUndefined();
  const { tree } = await draw(page, { maxElements: 9 });
  expect(tree.nodes).toHaveLength(9);
  expect(tree.cut).toBe('Only the first 9 elements of the page were read.');
});

test('a Vue component in which nothing varies is known by its file', async () => {
  const vue = readFileSync('e2e/apps/node_modules/vue/dist/vue.global.js', 'base64');
  const { tree } =
    await draw(`<div id=app></div><script src="data:text/javascript;base64,${vue}"></script>
    <script>{
      const Fares = { __file: 'Fares.vue', render: () => Vue.createStaticVNode('<p>From</p><p><b>Nine</b></p>', 2) };
      const render = () => Vue.h('main', [Vue.h(Fares), Vue.h('p', 'Book')]);
      Vue.createApp({ __file: 'App.vue', render }).mount('#app');
    }</script>`);
  const { places, ofNodes } = tree.origins!;
  const files = tree.nodes.flatMap(({ text }, at) =>
    text ? [[text, places[ofNodes[at]].file]] : [],
  );
  expect(files).toEqual([
    ['From', 'Fares.vue'],
    ['Nine', 'Fares.vue'],
    ['Book', 'App.vue'],
  ]);
});
