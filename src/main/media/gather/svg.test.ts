import { expect, test } from 'vitest';
import { adviceOn, namespaceWarnings } from './svg.ts';

test('an SVG with no namespace is told where to add it', () => {
  expect(namespaceWarnings('<!-- Logo -->\n<svg width="10"></svg>')).toEqual([
    {
      code: 'no_namespace',
      text: 'no browser draws it as a file or in <img>: the <svg> on line 2 lacks its namespace',
      advice: 'add xmlns="http://www.w3.org/2000/svg"',
    },
  ]);
});

test("an entity of HTML's is explained", () => {
  expect(adviceOn("Entity 'nbsp' not defined")).toContain(
    "XML lacks HTML's entities; write the character itself",
  );
});
