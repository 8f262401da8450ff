// Starts a tree of programs and a browser, says so, and waits to be killed.
import { once } from 'node:events';
import { launch } from '../../capture/web/launch.ts';
import { run } from '../run.ts';

const tree = run('/bin/sh', ['-c', 'sleep 600 & sleep 600 & echo; wait'], { timeout: 600_000 });
await once(tree.stdout!, 'data');
const { browser } = await launch(null, () => {}, new AbortController().signal);
await browser.newPage();
console.log('ready');
