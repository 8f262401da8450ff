import { test } from 'vitest';
import { startViteApp } from './support/targets/vite-app.ts';
import { call, startHermes } from './support/hermes/index.ts';
import { button, drag, rowsOf, section, showAll, shownEntry } from './support/window/user.ts';
import { expect, openWindow } from './support/window/index.ts';

test(
  'a comment and a box reach real Hermes once, by whichever route comes first',
  { timeout: 400_000 },
  async () => {
    await using resources = new AsyncDisposableStack();
    const site = resources.adopt(await startViteApp(), (started) => started.close());
    const hermes = resources.use(await startHermes({ cwd: site.dir, device: site.url }));
    const { page } = resources.use(await openWindow({ env: hermes.env }));
    const recolour = (colour: string) =>
      call('write_file', {
        path: 'src/App.css',
        content: site.read('src/App.css').replace('#2563eb', colour),
      });
    const statuses = section(page, 'Your comments').getByRole('status');

    async function sendBack(comment: string) {
      await page.getByRole('textbox', { name: 'Comment for the agent' }).fill(comment);
      await button(page, 'Send').click();
      await expect(statuses.last()).toContainText('Waiting for the agent');
    }

    const first = await hermes.turn('Make the button green', [
      call('glance_baseline'),
      recolour('#15803d'),
      call('glance_check'),
      async () => {
        await showAll(page);
        await expect(rowsOf(page)).toContainText([/Pass.*App\.css/]);
        await rowsOf(page).click();
        await button(page, 'Draw a box').click();
        await drag(page.getByRole('img', { name: 'After', exact: true }), [0.3, 0.2], [0.6, 0.4]);
        await page.keyboard.press('Escape');
        await page.keyboard.press('n');
        await page.keyboard.press('b');
        await sendBack('Too dark a green');
        return call('terminal', { command: 'true' });
      },
      async () => {
        await expect(statuses).toHaveText([/Delivered.*with a tool result/]);
        await sendBack('And round its corners');
        return 'Done.';
      },
      'I will round them next.',
    ]);
    const note = first.outputs('terminal')[0].json.glance;
    expect(note).toContain('Too dark a green');
    // A box on a change leads to the line that made it, and any other to the code that draws it.
    expect(note).toMatch(/box \(A\).*App\.tsx:3.*box \(B\).*round button.*from src\/App\.css:3/);
    expect(first.sentBack).toEqual([expect.stringContaining('And round its corners')]);
    expect(first.sentBack[0]).not.toContain('Too dark');

    await sendBack('One more thing');
    const second = await hermes.turn('Go on', [call('terminal', { command: 'true' }), 'Noted.']);
    expect(second.prompt).toContain('One more thing');
    expect(second.prompt).not.toContain('round its corners');
    expect(second.outputs('terminal')[0].json.glance).toBeUndefined();
    await expect(statuses).toHaveText([/tool result/, /tried to finish/, /turn began/]);

    await button(page, 'Result').click();
    await expect(shownEntry(page).locator('.badge')).toHaveText('Passed');
    await expect(section(page, "The agent's reply")).toContainText('I will round them next.');
    await expect(section(page, 'Files').locator('[data-line=added]')).toContainText('#15803d');
  },
);
