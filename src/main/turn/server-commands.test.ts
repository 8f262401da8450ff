import { expect, test } from 'vitest';
import { lastServerAct } from './server-commands.ts';

test.each([
  ['pkill -f vite', 'end'],
  ['lsof -ti:3000 | xargs kill -9 2>&1', 'end'],
  ['docker compose down && git commit -m "start over"', 'end'],
  ['npm run dev & sleep 2; kill %1', 'end'],
  ['npm run db:stop', 'end'],
  ['pkill vite; npm run dev &', 'start'],
  ['kill 12 && python app.py > log 2>&1 &', 'start'],
  ['docker compose down && docker compose up -d', 'start'],
  ['git commit -m "Move the button down; kill the banner"', undefined],
  ['make lint && git commit -m down', undefined],
  ["git commit -F - <<'END'\nTidy\n\nkill the old menu\nEND", undefined],
  ['kill -0 12', undefined],
])('%s', (command, act) => expect(lastServerAct(command)).toBe(act));
