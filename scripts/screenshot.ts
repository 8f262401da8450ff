// Retakes the README's picture from real checks run through the built app:
// `npm run -s build && node scripts/screenshot.ts`.
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import sharp from 'sharp';
import { makeHermesHome } from '../e2e/support/hermes-home.ts';
import { agentIn, makeClip, playPhoneTurn } from '../e2e/support/window-scenes.ts';
import { openItem } from '../e2e/support/window-user.ts';
import { expect, openWindow } from '../e2e/support/window.ts';
import { startAndroid } from '../e2e/support/targets/android-device.ts';
import { NO_DEVICES } from '../e2e/support/targets/no-devices.ts';
import { packageRoot } from '../src/main/system/layout.ts';

const file = path.join(packageRoot, 'docs', 'images', 'window.png');

await using resources = new AsyncDisposableStack();
const phone = resources.adopt(await startAndroid(), (started) => started.close());
const home = resources.use(await makeHermesHome({ ...NO_DEVICES, ...phone.env }));
const glance = resources.use(await openWindow({ env: home.env, scale: 2 }));
const { page, call } = glance;

const promo = agentIn(call, path.join(home.root, 'launch-video'), 'promo');
await promo.begin();
await makeClip(path.join(home.root, 'launch-video', 'promo.mp4'), { faulty: true });
await promo.afterTool('terminal', { command: 'render promo.mp4' });
await playPhoneTurn(
  agentIn(call, path.join(home.root, 'cart-app'), 'checkout', phone.serial),
  phone,
);
const { steps } = await call('demo', {});

await glance.resize(1440, 740);
await glance.setTheme('dark');
await openItem(page, steps.at(-1)!.check.check_id);
await expect(page.getByRole('slider')).toBeVisible();
await page.mouse.move(0, 0);
await page.waitForFunction(() => [...document.images].every((image) => image.complete));

await mkdir(path.dirname(file), { recursive: true });
await sharp(await page.screenshot())
  .png({ compressionLevel: 9 })
  .toFile(file);
console.log(file);
