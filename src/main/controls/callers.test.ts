import { expect, test } from 'vitest';
import { definedAround, stateRound, withCallers } from './callers.ts';

test.each([
  ['export function useCart() {\n  const drop = (id) => {\n    send(id);', ['drop', 'useCart']],
  ['const store = reactive({\n  async drop(id) {\n    send(id);', ['drop', 'store']],
  ['create((set) => ({\n  drop: (id) =>\n    set(id),', ['drop']],
  ["switch (type) {\n  case 'drop':\n    return [];", ['drop']],
  ['function Cart() {\n  rows.map((row) => {\n    send(row);', []],
])('the last line of %j is a part of %j', (code, names) => {
  expect(definedAround(code, [3])).toEqual(names);
});

test('a name is followed through functions and props, but not into every onClick', () => {
  const page = 'function discard() {\n  cart.drop();\n}\nfunction save() {}';
  const tags = '<Row onRemove={discard} onClick={discard} onSave={save} @clear="drop(1)" />';
  expect(withCallers(['drop'], [page, tags])).toEqual(['drop', 'discard', 'clear', 'onRemove']);
});

test.each([
  ['<p>{total}</p>\n{chat && (\n<ChatPane />)}', 'ChatPane'],
  ['<p>{total}</p>\n{#if chat}\n<ChatPane />{/if}', 'ChatPane'],
  ['<p>{{ total }}</p>\n<chat-pane v-if="chat" class="wide" />', 'ChatPane'],
  ['<p>{total}</p>\n<ChatPane open={chat} />', 'chat-pane'],
])('the state on which %j draws %s', (code, component) => {
  expect(stateRound(code, component)).toEqual(['chat', 'setChat']);
});
