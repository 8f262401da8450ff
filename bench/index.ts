// Runs every benchmark in suites/, or those named: `npm run bench -- media`.
import { readdirSync } from 'node:fs';
import os from 'node:os';
import type { Row } from './measure.ts';

const all = readdirSync(new URL('suites', import.meta.url)).map((file) => file.slice(0, -3));
const named = process.argv.slice(2);
const unknown = named.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}"; choose from ${all.join(', ')}.`);
  process.exit(2);
}

console.log(`${os.availableParallelism()} × ${os.cpus()[0].model}, Node ${process.versions.node}`);
for (const name of named.length > 0 ? named : all) {
  console.log(`\n${name}`);
  const suite = await import(`./suites/${name}.ts`);
  for (const row of (await suite.default()) as Row[]) {
    console.log(describe(row));
    if (row.fault) process.exitCode = 1;
  }
}

function describe({ what, beside, ours, peer, unit = 'ms', goal, fault }: Row) {
  const ratio = ours / peer;
  const outcome = fault ? `FAILED, since ${fault}` : ratio <= goal ? 'met' : 'MISSED';
  const result = goal === undefined ? '' : `, goal ${goal}: ${outcome}`;
  const figures = `${ours.toFixed(1)} ${unit} beside ${beside} at ${peer.toFixed(1)} ${unit}`;
  return `  ${what}\n    ${figures}; ratio ${ratio.toFixed(3)}${result}`;
}
