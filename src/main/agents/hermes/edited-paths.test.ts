import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pathsEdited, pathsInArguments } from './edited-paths.ts';

const cwd = path.resolve('/app');
const inApp = (...names) => names.map((name) => path.join(cwd, name));

test('finds every file of a multi-file patch, and none in its content', () => {
  const patch = [
    '*** Begin Patch',
    '*** Update File: src/My App.tsx ',
    '+*** Add File: quoted.css',
    '***Add File: 画面.vue',
    '*** Move File: a.css -> b.css',
    '*** Delete File: old.kt',
    '*** End Patch',
  ].join('\r\n');
  expect(pathsInArguments({ mode: 'patch', patch }, cwd)).toEqual(
    inApp('src/My App.tsx', '画面.vue', 'a.css', 'b.css', 'old.kt'),
  );
});

test("trusts the result's paths over the arguments'", () => {
  const result = { files_modified: inApp('web/a.css') };
  expect(pathsEdited({ path: 'a.css' }, result, cwd)).toEqual(inApp('web/a.css'));
});

test('an edit that failed touched nothing', () => {
  expect(pathsEdited({ path: 'a.css' }, { error: 'no match' }, cwd)).toEqual([]);
  expect(pathsEdited({ path: 'a.css' }, { success: false }, cwd)).toEqual([]);
});

test('gives only usable absolute paths, whatever it is handed', () => {
  const piece = fc.oneof(
    fc.constantFrom('*** Move File:', '*** Add File: ', '->', ' -> ', '\n', '\r', '\0', '~', '..'),
    fc.string({ unit: 'binary' }),
  );
  const value = fc.oneof(
    fc.array(piece).map((pieces) => pieces.join('')),
    fc.jsonValue(),
  );
  const args = fc.record({ path: value, patch: value, mode: fc.constantFrom('patch', 'replace') });
  const result = fc.record({ files_modified: value, resolved_path: value }, { requiredKeys: [] });
  let found = 0;
  const holds = (args, result) => {
    for (const file of pathsEdited(args, result, cwd)) {
      found++;
      expect(path.isAbsolute(file) && !file.includes('\0')).toBe(true);
    }
  };
  fc.assert(fc.property(args, result, holds), { seed: 11, numRuns: 3000 });
  expect(found).toBeGreaterThan(100);
});
