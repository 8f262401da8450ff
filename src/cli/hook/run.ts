import { attempt } from '../../main/system/attempt.ts';
import { answerHook } from './answer.ts';

/** Answers the hook whose payload is on standard input, and ends the process. */
export async function runHook(agent: unknown): Promise<void> {
  process.stdout.on('error', () => process.exit(0));
  const chunks: Buffer[] = [];
  for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  const payload = attempt((): unknown => JSON.parse(Buffer.concat(chunks).toString()));
  const answer = await answerHook(agent, { ...(payload as object) });
  // An app that is still starting, or that never answered, must not keep the agent waiting.
  process.stdout.write(`${JSON.stringify(answer)}\n`, () => process.exit(0));
}
