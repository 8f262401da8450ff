// A scripted model behind an OpenAI-style endpoint on loopback.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { type Message, textOf } from './messages.ts';

interface ToolCall {
  tool: string;
  args: object;
  subagent?: { goal: string; script: Script; wait: boolean };
}

/** Final text, a tool call, or several calls at once. */
export type Reply = string | ToolCall | ToolCall[];
/** A function that returns nothing only looks or waits: the next step answers for it. */
export type Step = Reply | ((messages: Message[]) => Reply | void | Promise<Reply | void>);
/** A step for each request in turn, or one function that answers them all. */
export type Script = Step[] | ((messages: Message[]) => Reply | Promise<Reply>);

export const call = (tool: string, args: object = {}): ToolCall => ({ tool, args });

/** Hands a goal to a subagent. The parent's next step waits for it, unless `wait` is false. */
export const delegate = (goal: string, script: Script, { wait = true } = {}): ToolCall => ({
  ...call('delegate_task', { goal }),
  subagent: { goal, script, wait },
});

export const MAIN_MODEL = 'scripted';
export const VISION_MODEL = 'scripted-vision';

/** `analyze` answers for the auxiliary vision model; when it throws, that call fails. */
export async function startModel(analyze: (messages: Message[]) => string | Promise<string>) {
  let main = play([]);
  const subagents = new Map<string, ReturnType<typeof play>>();
  let running = 0;
  let awaited = false;
  let allStopped = Promise.withResolvers<void>();
  allStopped.resolve();

  const model = {
    url: '',
    /** What each request of the parent agent held. */
    requests: [] as Message[][],
    visionRequests: [] as Message[][],
    /** The first error that a step threw, such as a failed expectation. */
    failure: undefined as unknown,
    load(script: Script) {
      main = play(script);
      model.failure = undefined;
    },
    unplayed: () => main.unplayed(),
    subagentStopped() {
      if (--running === 0) allStopped.resolve();
    },
    subagentsDone: () => allStopped.promise,
    close() {
      server.close().closeAllConnections();
    },
  };

  async function answer(messages: Message[]): Promise<Reply> {
    const opening = textOf(messages.find(({ role }) => role === 'user')!);
    const child = [...subagents].find(([goal]) => opening.startsWith(goal))?.[1];
    if (!child) model.requests.push(messages);
    if (!child && awaited) await allStopped.promise;
    try {
      const reply = await (child ?? main).next(messages);
      for (const { subagent } of typeof reply === 'string' ? [] : [reply].flat()) {
        if (!subagent) continue;
        subagents.set(subagent.goal, play(subagent.script));
        awaited = subagent.wait;
        if (running++ === 0) allStopped = Promise.withResolvers();
      }
      return reply;
    } catch (error) {
      model.failure ??= error;
      return 'The script failed.';
    }
  }

  const server = createServer(async (request, response) => {
    // Hermes probes other routes to learn what kind of server this is.
    if (!request.url?.endsWith('/chat/completions')) return response.writeHead(404).end();
    const body = (await json(request)) as { model: string; messages: Message[]; stream?: boolean };
    if (body.model !== VISION_MODEL)
      return send(response, await answer(body.messages), body.stream);
    model.visionRequests.push(body.messages);
    try {
      send(response, await analyze(body.messages), body.stream);
    } catch (error) {
      response.writeHead(400).end(JSON.stringify({ error: { message: String(error) } }));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  model.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return model;
}

function play(script: Script) {
  const steps = Array.isArray(script) ? [...script] : [];
  return {
    unplayed: () => steps.length,
    async next(messages: Message[]): Promise<Reply> {
      if (!Array.isArray(script)) return script(messages);
      for (let step = steps.shift(); step !== undefined; step = steps.shift()) {
        const reply = typeof step === 'function' ? await step(messages) : step;
        if (reply !== undefined) return reply;
      }
      throw new Error(`The script has no step to answer: ${textOf(messages.at(-1)!)}`);
    },
  };
}

function send(response: ServerResponse, reply: Reply, stream = false) {
  const final = typeof reply === 'string';
  const message = final
    ? { role: 'assistant', content: reply }
    : { role: 'assistant', content: null, tool_calls: [reply].flat().map(toWire) };
  const finish_reason = final ? 'stop' : 'tool_calls';
  const completion = (choice: object) =>
    JSON.stringify({ id: 'scripted', model: MAIN_MODEL, choices: [{ index: 0, ...choice }] });

  response.setHeader('content-type', stream ? 'text/event-stream' : 'application/json');
  if (!stream) return void response.end(completion({ message, finish_reason }));
  const events = [completion({ delta: message }), completion({ delta: {}, finish_reason })];
  response.end([...events, '[DONE]'].map((data) => `data: ${data}\n\n`).join(''));
}

const toWire = ({ tool, args }: ToolCall, index: number) => ({
  index,
  id: `call_${randomUUID()}`,
  type: 'function',
  function: { name: tool, arguments: JSON.stringify(args) },
});
