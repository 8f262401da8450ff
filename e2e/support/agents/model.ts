// A scripted model on loopback.
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Dialect, Reply } from './dialects.ts';

/** What one request brought the model. */
export interface Heard {
  /** Every string that is new since the request before, one a line. */
  text: string;
  /** The new pictures, where the API takes them as pictures. */
  images: Buffer[];
  /** The whole request. */
  body: Record<string, unknown>;
  /** Has this step answer the next request too. */
  again(): void;
}

export type Step = Reply | ((heard: Heard) => Reply | Promise<Reply>);

/** Each key is a text that opens a conversation, such as a prompt or a subagent's task. */
export type Scripts = Record<string, Step[]>;

/** It also listens on `socket`, for an agent that has a network of its own. */
export async function startModel(dialect: Dialect, scripts: Scripts, socket: string) {
  const plays = Object.entries(scripts).map(([opening, steps]) => ({
    opening,
    steps: [...steps],
    known: 0,
  }));
  let failure: unknown;

  async function answer(body): Promise<Reply> {
    const messages = dialect.messages(body);
    const whole = JSON.stringify(messages);
    // A parent's conversation quotes its subagent's task, but only after its own opening.
    const [play] = plays
      .filter(({ opening }) => whole.includes(opening))
      .sort((a, b) => whole.indexOf(a.opening) - whole.indexOf(b.opening));
    // Agents also ask for titles and summaries, with no tools on offer.
    if (!play || !/"(tools|additional_tools)":\s*\[\{/.test(JSON.stringify(body))) return 'Fine.';
    const step = play.steps.shift();
    const again = () => void play.steps.unshift(step!);
    const heard = { ...contentOf(messages.slice(play.known)), body, again };
    play.known = messages.length + 1;
    if (step === undefined) throw new Error(`The script has no step to answer: ${heard.text}`);
    return typeof step === 'function' ? step(heard) : step;
  }

  const listener: RequestListener = async (request, response) => {
    if (!dialect.route.test(request.url!)) return void response.writeHead(404).end();
    const reply = await answer(await json(request)).catch((error) => {
      failure ??= error;
      return 'The script failed.';
    });
    response.setHeader('content-type', 'text/event-stream');
    for (const event of dialect.events(reply)) {
      const name = event.type ? `event: ${event.type}\n` : '';
      response.write(`${name}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  };
  const servers = [
    createServer(listener).listen(0, '127.0.0.1'),
    createServer(listener).listen(socket),
  ];
  await Promise.all(servers.map((server) => once(server, 'listening')));

  return {
    port: (servers[0].address() as AddressInfo).port,
    /** Throws what a step threw, or that some were never reached. */
    assertPlayed(output: string) {
      if (failure) throw failure;
      const left = plays.flatMap(({ steps }) => steps).length;
      if (left > 0) throw new Error(`The agent ended with ${left} steps to go:\n${output}`);
    },
    [Symbol.dispose]: () => servers.forEach((server) => server.close().closeAllConnections()),
  };
}

function contentOf(value): Pick<Heard, 'text' | 'images'> {
  if (typeof value === 'string') return { text: value, images: [] };
  if (typeof value !== 'object' || !value) return { text: '', images: [] };
  const picture =
    (value.type === 'image' && value.source.data) ||
    (value.type === 'input_image' && value.image_url.split(',')[1]) ||
    value.inlineData?.data;
  if (picture) return { text: '', images: [Buffer.from(picture, 'base64')] };
  const parts = Object.values(value).map(contentOf);
  const texts = parts.map(({ text }) => text).filter(Boolean);
  return { text: texts.join('\n'), images: parts.flatMap(({ images }) => images) };
}
