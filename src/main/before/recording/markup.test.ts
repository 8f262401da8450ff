import { expect, test } from 'vitest';
import { readMarkup } from './markup.ts';

test.each([
  ['its header', 'text/html; charset=iso-8859-1', Buffer.from('Café', 'latin1'), 'Café'],
  ['its own word', 'text/html', Buffer.from('<meta charset="shift_jis">\x93\xfa', 'latin1'), '日'],
  ['its byte order mark', 'text/html', Buffer.from('\ufeffCafé', 'utf16le'), 'Café'],
  ['UTF-8 if nothing says', 'nonsense', Buffer.from('Café'), 'Café'],
])('a page is read by %s', (_name, type, body, text) => {
  expect(readMarkup({ body, headers: { 'content-type': type } }).text).toBe(text);
});
