import { expect, test } from 'vitest';
import { makeFolder } from '../../testing/folder.ts';
import { readConfig } from './config.ts';

const read = (content) => readConfig(makeFolder().write('.glance.json', content));
const TEXT = '{\n  "target": "http://localhost:5173"\n}\n';

test.each([
  ['a byte order mark', `\ufeff${TEXT}`],
  ['CRLF', TEXT.replaceAll('\n', '\r\n')],
  ['comments', `// mine\n${TEXT.replace('{', '{ /* dev */')}`],
  ['a trailing comma', TEXT.replace('"\n}', '",\n}')],
  ['null for a key', TEXT.replace('{', '{ "routes": null,')],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
])('reads a file with %s', (_name, content) => {
  expect(read(content).target).toBe('http://localhost:5173');
});

test('takes a viewport in either spelling', () => {
  const size = { width: 390, height: 844 };
  expect(read({ viewport: '390x844' }).viewport).toEqual(size);
  expect(read({ viewport: size }).viewport).toEqual(size);
});

test('takes views', () => {
  const views = [{ route: '/cart', viewport: '390x844', scheme: 'dark', steps: ['click Pay'] }];
  expect(read({ views }).views).toEqual([{ ...views[0], viewport: { width: 390, height: 844 } }]);
});

test.each([
  [{ views: [{ path: '/cart' }] }, /unknown key "path" \(the keys are route, viewport/],
  [{ views: [{ steps: ['tap Pay'] }] }, /bad views\[0\]\.steps \("tap" starts no step/],
  [{ taget: 'x' }, /unknown key "taget" \(the keys are target, viewport/],
  [{ command: 'npm run dev' }, /unknown key "command"/],
  [{ cdp_url: 'http://localhost:9222' }, /unknown key "cdp_url"/],
  [{ viewport: 'phone' }, /bad viewport.*390x844/],
  [{ routes: ['/', 3] }, /bad routes\[1\]/],
  [{ appId: 'x; echo hi' }, /bad appId/],
  [{ ignore: [{ x: 10, y: 10, w: 200, h: 40 }] }, /bad ignore\[0\]/],
  ['{\n"target": "a"\n"routes": []}', /comma expected on line 3/],
  ['[]', /one JSON object/],
])('names the file and the mistake in %j', (content, message) => {
  expect(() => read(content)).toThrow(message);
  expect(() => read(content)).toThrow(/\.glance\.json/);
});
