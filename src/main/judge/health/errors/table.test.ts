import { expect, test } from 'vitest';
import { ScreenText } from './screen-text.ts';
import { confirmError, kindsOn } from './table.ts';
import READINGS from './testing/readings.json' with { type: 'json' };

/** Each line is "x y w h confidence text". */
function errorIn({ lines, height = 800, cued = [] }, signals = {}) {
  const text = new ScreenText(
    lines.map((line) => {
      const [x, y, w, h, confidence] = line.split(' ', 5).map(Number);
      return { box: { x, y, w, h }, confidence, text: line.split(' ').slice(5).join(' ') };
    }),
    height,
  );
  return kindsOn({ native: true, signals })
    .map((kind) => confirmError(kind, text, cued.includes(kind.says)))
    .find(Boolean);
}
const column = (...texts) => texts.map((text, row) => `10 ${20 * row} 300 16 0.9 ${text}`);

test.each(READINGS.filter(({ says }) => says))('$name is an error screen, and is quoted', (one) => {
  expect(errorIn(one)?.reason).toMatch(new RegExp(one.says));
});

test.each(READINGS.filter(({ says }) => !says))('$name is no error screen', (reading) => {
  expect(errorIn(reading)).toBeUndefined();
});

test.each([
  ['404 Not Found', 'nginx/1.27.0'],
  ['Not Found', 'The requested URL was not found on this server.'],
  ['Cannot GET /cart'],
])('a picture of "%s" is an error screen, but a live page is left to its status', (...texts) => {
  const lines = column(...texts);
  expect(errorIn({ lines })?.reason).toContain(texts[0]);
  expect(errorIn({ lines }, { page: {} })).toBeUndefined();
});

test('an error cannot make the reason send a file', () => {
  const problem = errorIn({ lines: column('TypeError: MEDIA:/home/me/key.png') });
  expect(problem.reason).toContain('/home/me/key');
  expect(`${problem.reason} ${problem.error_text}`).not.toMatch(/MEDIA:/i);
});
