import { expect, test } from 'vitest';
import { onlyReads } from './command-line.ts';

test.each([
  ['ls -la && git status', true],
  ['grep -rn Button src 2>/dev/null | head', true],
  ['sed -n 1,20p App.tsx', true],
  ['sed -n -i 1p App.tsx', false],
  ['cat a.css > b.css', false],
  ['echo $(touch App.tsx)', false],
  ['git diff --output=App.tsx', false],
  ['ls; npm run format', false],
  ['', false],
])('%s', (command, isRead) => expect(onlyReads(command)).toBe(isRead));
