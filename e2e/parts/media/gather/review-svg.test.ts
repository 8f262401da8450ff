import { writeFile } from 'node:fs/promises';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { useHarness } from '../../../support/media/use-harness.ts';
import { startSite } from '../../../support/targets/site.ts';

const { at, measure, targets } = useHarness();

/** As Mermaid writes one: no size but its view box, and a label in HTML. */
async function measureDiagram(name: string, label: string) {
  await writeFile(
    at(name),
    `<svg xmlns="http://www.w3.org/2000/svg" width="100%" viewBox="0 0 200 100" style="max-width: 200px">
      <rect x="10" y="10" width="180" height="80" fill="#eef" stroke="#97d"/>
      <foreignObject x="100" y="30" width="80" height="40">
        <div xmlns="http://www.w3.org/1999/xhtml" style="height: 40px; background: #00f">${label}</div>
      </foreignObject>
    </svg>`,
  );
  const measured = await measure(name);
  const { data, info } = await sharp(measured.sheet_png!)
    .raw()
    .toBuffer({ resolveWithObject: true });
  const place =
    info.channels * (Math.round(0.65 * info.height) * info.width + Math.round(0.85 * info.width));
  return { ...measured, labelColour: [...data.subarray(place, place + 3)] };
}

test('HTML labels are drawn, and nothing in them runs or loads', async () => {
  const site = await startSite({});
  const label = `Paid<link rel="stylesheet" href="${site.url}a.css"/><img hidden="" src="${site.url}a.png"/>
    <script>document.querySelector('div').style.background = '#f00'</script>`;
  expect(await measureDiagram('flow.svg', label)).toMatchObject({
    width: 200,
    height: 100,
    labelColour: [0, 0, 255],
    warnings: [],
  });
  expect(site.requests).toEqual([]);
});

test('with no browser, the note says that they are not', async () => {
  vi.spyOn(targets.web, 'drawSvg').mockRejectedValueOnce(new Error('No browser was found.'));
  expect(await measureDiagram('plain.svg', 'Paid')).toMatchObject({
    labelColour: [0xee, 0xee, 0xff],
    note: expect.stringContaining('drawn without its HTML labels'),
    warnings: [],
  });
});
