import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeFolder } from '../../../testing/folder.ts';
import { readOriginal, sparesStyles } from './originals.ts';

const CARD = '<template>Hats</template><style lang="scss">p { color: teal }</style>';
const BLOCK = 'http://localhost/src/Card.vue?vue&type=style&index=0&lang.scss';

test.each([
  ['its markup', CARD, ['Hats', 'Caps'], BLOCK, true],
  ['its styles', CARD, ['teal', 'navy'], BLOCK, false],
  ['their language', CARD, ['scss', 'less'], BLOCK, false],
  ['its markup, for its script', CARD, ['Hats', 'Caps'], 'http://localhost/src/Card.vue', false],
  [
    'the markup from which they are made',
    CARD.replace('p {', '@tailwind utilities; p {'),
    ['Hats', 'Caps'],
    BLOCK,
    false,
  ],
])("a component's styles after an edit of %s", (_, code, [from, to], url, isSpared) => {
  const file = makeFolder({ 'src/Card.vue': code }).at('src/Card.vue');
  const original = readOriginal(file);
  writeFileSync(file, code.replace(from, to));
  expect(sparesStyles(url, file, original)).toBe(isSpared);
});
