import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { SessionState } from './session-state.ts';

// A state that no longer parses is dropped without a word, so each release leaves a sample here.
const released = path.join(import.meta.dirname, 'testing', 'released-states');

test.each(readdirSync(released))('the stored session %s opens whole', (name) => {
  const stored = JSON.parse(readFileSync(path.join(released, name), 'utf8'));
  expect(SessionState.parse(stored)).toMatchObject(stored);
});
