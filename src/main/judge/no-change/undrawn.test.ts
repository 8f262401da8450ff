import { expect, test } from 'vitest';
import { isNamedAfter } from './undrawn.ts';

test.each([
  ['Réglages', [], 'src/RéglagesDialog.vue', true],
  ['Style', ['isOpenRightSlider'], 'src/right-slider/index.tsx', true],
  ['Invite user', [], 'src/users-invite-dialog.tsx', true],
  ['Delete user', [], 'src/users-invite-dialog.tsx', false],
  ['Add', ['addRow'], 'src/AddressDialog.tsx', false],
  ['Open', ['setOpen'], 'src/Settings.tsx', false],
])('a control "%s" that calls %j, and %s', (name, calls, file, isNamed) => {
  expect(isNamedAfter(file, name, calls)).toBe(isNamed);
});
