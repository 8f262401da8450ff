import { expect, test } from 'vitest';
import { declaredAt, stateRound, submitHandlersIn, withCallers } from './callers.ts';

test.each([
  [
    'a.js',
    'export function useCart() {\n  const drop = (id) => {\n send(id) } }',
    ['drop', 'useCart'],
  ],
  ['a.js', 'const store = reactive({\n  async drop(id) {\n send(id) } })', ['drop', 'store']],
  ['a.ts', 'create((set) => ({\n  drop: (id) =>\n    set(id) }))', ['drop']],
  ['a.js', "switch (type) {\n  case 'drop':\n    rows = [] }", ['drop']],
  ['a.jsx', 'function Cart() {\n  rows.map((row) => {\n send("let go") }) }', []],
  ['a.vue', '<p>const x</p>\n<script>function save() {\n send() }</script>', ['save']],
])('in %s, the last line of %j is a part of %j', (file, text, names) => {
  expect(declaredAt({ file, text }, [3])).toEqual(names);
});

test('a name is followed through functions and props, but not into every onClick', () => {
  const page = 'function discard() {\n  cart.drop();\n}\nfunction save() {}';
  const tags = '<Row onRemove={discard} onClick={discard} onSave={save} @clear="drop(1)" />';
  const sources = [
    { file: 'a.js', text: page },
    { file: 'a.vue', text: tags },
  ];
  expect(withCallers(['drop'], sources)).toEqual(['drop', 'discard', 'clear', 'onRemove']);
});

test.each([
  ['<p>{total}</p>\n{chat && (\n<ChatPane />)}', 'ChatPane'],
  ['<p>{total}</p>\n{#if chat}\n<ChatPane />{/if}', 'ChatPane'],
  ['<p>{{ total }}</p>\n<chat-pane v-if="chat" class="wide" />', 'ChatPane'],
  ['<p>{total}</p>\n<ChatPane open={chat} />', 'chat-pane'],
])('the state on which %j draws %s', (code, component) => {
  expect(stateRound(code, component)).toEqual(['chat', 'setChat']);
});

test.each([
  '<form onSubmit={handle(save)}>',
  '<form @submit.prevent="save">',
  '<form on:submit|once={save}>',
])('the form %s runs `save`', (form) => {
  const names = submitHandlersIn(`${form}<button onClick={drop}>`);
  expect([names.includes('save'), names.includes('drop')]).toEqual([true, false]);
});
