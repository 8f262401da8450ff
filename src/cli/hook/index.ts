// `glance hook AGENT`. It runs around an agent's tool calls, so it is a program of its own that
// loads next to nothing. Whatever goes wrong, it prints JSON and exits with 0.
import { runHook } from './run.ts';

void runHook(process.argv.at(-1));
