import { expect, test } from 'vitest';
import { makeFolder, packageUsing } from '../../testing/folder.ts';
import { leftBehindFinder } from './left-behind.ts';

test("only a page that still passes a prop's old name is left behind", async () => {
  const user = (prop: string) =>
    `<script setup>import Row from './Row.vue'</script><template><Row :${prop}="show" /></template>`;
  const text = '<script setup>defineProps({ onView: Function })</script>';
  const { root, at } = makeFolder({
    'package.json': packageUsing('vue'),
    'src/Row.vue': text,
    'src/Crew.vue': user('view-func'),
    'src/Fares.vue': user('onView'),
  });
  const lines = { removed: text.replace('onView', 'viewFunc'), added: text };
  const isLeftBehind = await leftBehindFinder({ root, marked: true }, [
    { file: at('src/Row.vue'), text, lines },
  ]);
  const pageOf = (file: string) => ({ origins: { places: [{ file: at(file) }] } });
  expect(['src/Crew.vue', 'src/Fares.vue'].map(pageOf).map(isLeftBehind)).toEqual([true, false]);
});
