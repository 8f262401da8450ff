import { expect, test } from 'vitest';
import { scratchFolder, writeScript } from '../../../e2e/support/scripts.ts';
import { testStore } from '../../../e2e/support/store.ts';
import { diagnoseBrowser } from './screens.ts';

test("with the user's own Mac browser, doctor offers one that takes no links", async () => {
  const { store } = testStore();
  const diagnose = (name: string) => {
    const browser = writeScript(`${scratchFolder()}/${name}.app/Contents/MacOS`, name, '');
    store.settings.set({ browser });
    return diagnoseBrowser({ store });
  };
  expect(await diagnose('Google Chrome')).toMatchObject({
    status: 'note',
    fix: expect.stringMatching(/playwright install.*config browser null/),
  });
  expect(await diagnose('Google Chrome for Testing')).toMatchObject({ status: 'ok' });
});
