// Retakes the README's picture from real checks run through the built app: `npm run screenshot`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFile, cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import sharp from 'sharp';
import { packageRoot } from '../src/main/system/layout.ts';
import { makeHermesHome } from './support/hermes/home.ts';
import { startAndroid } from './support/targets/android-device.ts';
import { NO_DEVICES } from './support/targets/no-devices.ts';
import { expect, openWindow } from './support/window/index.ts';
import { agentIn, fixturePair, makeClip } from './support/window/scenes.ts';
import { button } from './support/window/user.ts';

const file = path.join(packageRoot, 'docs', 'images', 'window.png');
const ON_A_PHONE = `@media (width < 600px) {
  header, main { display: block; padding: 16px }
  aside { margin-top: 16px }
}`;

await using resources = new AsyncDisposableStack();
const phone = resources.adopt(await startAndroid(), (started) => started.close());
const home = resources.use(await makeHermesHome({ ...NO_DEVICES, ...phone.env }));
const glance = resources.use(await openWindow({ env: home.env, scale: 2 }));
const { page, call } = glance;

const promo = agentIn(call, path.join(home.root, 'launch-video'), 'promo');
await promo.begin('Render the launch promo');
await makeClip(path.join(home.root, 'launch-video', 'promo.mp4'), { faulty: true });
await promo.afterTool('terminal', { command: 'render promo.mp4' });
await promo.reply('The promo is rendered.');

const cart = agentIn(call, path.join(home.root, 'cart-app'), 'cart', phone.serial);
const show = async (png: string) => phone.setScreen(await readFile(png));
await show(fixturePair('button-removed').before);
await cart.begin('Hide the order button');
await cart.edit('src/Checkout.tsx', () => show(fixturePair('button-removed').after));
await cart.check();
await cart.reply('It is hidden.');
await cart.begin('Show each offer price');
await cart.edit('src/CartItem.tsx', () => show(fixturePair('render-error').after));
await cart.check();
await cart.reply('I could not find where offers come from.');

const folder = path.join(home.root, 'coffee-shop');
await cp(path.join(packageRoot, 'demo', 'shop'), folder, { recursive: true });
await appendFile(path.join(folder, 'basket.css'), ON_A_PHONE);
const server = spawn(process.execPath, [path.join(packageRoot, 'demo', 'serve.mjs'), folder]);
resources.defer(() => void server.kill());
const url = String((await once(server.stdout, 'data'))[0]).trim();
const views = [{ viewport: '1024x640' }, { viewport: '390x844' }];
await writeFile(path.join(folder, '.glance.json'), JSON.stringify({ target: url, views }));

const shop = agentIn(call, folder, 'shop');
const prompt = 'Make the order button green, and charge $5 for delivery';
await shop.begin(prompt);
await shop.baseline();
await shop.patch('basket.css', 'background: #18202f', 'background: #15803d');
await shop.patch('basket.js', 'delivery = 0', "delivery = Number('$5')");
await shop.check();
await shop.verify();
await shop.patch('basket.js', "Number('$5')", '5');
await shop.check();
await shop.reply('The button is **green**, and the total now includes $5 for delivery.');

const blog = agentIn(call, path.join(home.root, 'blog'), 'blog');
await blog.begin('Add a reading time to each post');
await blog.edit('src/Post.tsx', () => {});

await glance.resize(1440, 880);
await glance.setTheme('dark');
await page.reload();
await page.locator('.row', { hasText: prompt }).click();
await page.mouse.move(0, 0);
await expect(page.getByRole('heading', { name: prompt })).toBeVisible();
await page.getByRole('slider').waitFor();
await expect(button(page, /^Needs you/)).toHaveAttribute('aria-pressed', 'true');
await page.waitForFunction(() =>
  [...document.images].every((image) => image.naturalWidth > 0 || image.loading === 'lazy'),
);

await mkdir(path.dirname(file), { recursive: true });
await sharp(await page.screenshot())
  .png({ compressionLevel: 9 })
  .toFile(file);
console.log(file);
