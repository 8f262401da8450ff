import { expect, test } from 'vitest';
import { diagnoseBrowser, diagnoseTargets } from '../../../src/main/doctor/screens.ts';
import { placeOf } from '../../../src/main/project/place.ts';
import { makeFolder, packageUsing, tempFolder } from '../../../src/testing/folder.ts';
import { writeScript } from '../../../src/testing/scripts.ts';
import { testStore } from '../../../src/testing/store.ts';
import { targetsForTest, useEnv } from '../../support/targets/harness.ts';
import { serveFolder } from '../../support/targets/served-folder.ts';

test("with the user's own Mac browser, doctor offers one that takes no links", async () => {
  const { store } = testStore();
  const diagnose = (name: string) => {
    const browser = writeScript(`${tempFolder()}/${name}.app/Contents/MacOS`, name, '');
    store.settings.set({ browser });
    return diagnoseBrowser({ store });
  };
  expect(await diagnose('Google Chrome')).toMatchObject({
    status: 'note',
    fix: expect.stringMatching(/playwright install.*config browser null/),
  });
  expect(await diagnose('Google Chrome for Testing')).toMatchObject({ status: 'ok' });
});

test("the project's own server is a target, though nothing names it", async () => {
  useEnv({});
  const { root } = makeFolder({ 'package.json': packageUsing('vite'), 'index.html': 'Shop' });
  const services = { store: testStore().store, targets: targetsForTest() };
  const diagnose = () => diagnoseTargets(services, placeOf({ cwd: root }));
  expect(await diagnose()).toMatchObject({ status: 'note' });
  const { port } = new URL((await serveFolder(root)).url);
  expect(await diagnose()).toMatchObject({ status: 'ok', detail: expect.stringContaining(port) });
});
