// Chat messages as the model gets them, and ways to read them.

export interface Message {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: string | { type: string; text?: string; image_url?: { url: string } }[] | null;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

interface ToolOutput {
  tool: string;
  text: string;
  /** The text as JSON, or an empty object when it is not. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests assert on its shape
  json: Record<string, any>;
  /** Data URLs. */
  images: string[];
}

export const textOf = ({ content }: Message): string =>
  typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('');

export const imagesOf = ({ content }: Message): string[] =>
  Array.isArray(content) ? content.flatMap((part) => part.image_url?.url ?? []) : [];

/** The results of every tool, or of one, in order. */
export function outputsIn(messages: Message[], tool?: string): ToolOutput[] {
  const calls = messages.flatMap((message) => message.tool_calls ?? []);
  return messages
    .filter(({ role }) => role === 'tool')
    .map((message) => ({
      tool: calls.find(({ id }) => id === message.tool_call_id)?.function.name ?? '',
      text: textOf(message),
      json: parse(textOf(message)),
      images: imagesOf(message),
    }))
    .filter((output) => tool === undefined || output.tool === tool);
}

function parse(text: string) {
  try {
    // Hermes adds lines of its own to the result of a call that keeps being repeated.
    return JSON.parse(text.split('\n\n[Tool loop')[0]);
  } catch {
    return {};
  }
}
