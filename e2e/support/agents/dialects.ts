// How each vendor's API streams a model's reply.
import { randomUUID } from 'node:crypto';

export interface ToolCall {
  tool: string;
  args: object;
  /** Codex groups an MCP server's tools under this. */
  namespace?: string;
  /** For Codex's tools that take text instead of JSON. */
  text?: string;
}

/** Final text, or a tool call. */
export type Reply = string | ToolCall;

export interface Dialect {
  route: RegExp;
  /** The conversation in a request. */
  messages(body): object[];
  events(reply: Reply): Array<Record<string, unknown>>;
}

const id = (prefix: string) => `${prefix}_${randomUUID().replaceAll('-', '')}`;

export const anthropic: Dialect = {
  route: /\/v1\/messages(\?|$)/,
  messages: (body) => body.messages,
  events(reply) {
    const final = typeof reply === 'string';
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: id('msg'), type: 'message', role: 'assistant', model: 'scripted', usage };
    const content_block = final
      ? { type: 'text', text: '' }
      : { type: 'tool_use', id: id('toolu'), name: reply.tool, input: {} };
    const delta = final
      ? { type: 'text_delta', text: reply }
      : { type: 'input_json_delta', partial_json: JSON.stringify(reply.args) };
    return [
      { type: 'message_start', message: { ...message, content: [] } },
      { type: 'content_block_start', index: 0, content_block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: final ? 'end_turn' : 'tool_use' }, usage },
      { type: 'message_stop' },
    ];
  },
};

export const openai: Dialect = {
  route: /\/v1\/responses$/,
  messages: (body) => body.input,
  events(reply) {
    const response = { id: id('resp') };
    return [
      { type: 'response.created', response },
      { type: 'response.output_item.done', item: openaiItem(reply) },
      { type: 'response.completed', response },
    ];
  },
};

function openaiItem(reply: Reply) {
  if (typeof reply === 'string') {
    const content = [{ type: 'output_text', text: reply }];
    return { type: 'message', id: id('msg'), role: 'assistant', content };
  }
  const call = { call_id: id('call'), name: reply.tool, namespace: reply.namespace };
  return reply.text === undefined
    ? { type: 'function_call', ...call, arguments: JSON.stringify(reply.args) }
    : { type: 'custom_tool_call', ...call, input: reply.text };
}

export const google: Dialect = {
  route: /:streamGenerateContent/,
  messages: (body) => body.contents,
  events(reply) {
    const part =
      typeof reply === 'string'
        ? { text: reply }
        : { functionCall: { name: reply.tool, args: reply.args } };
    return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
  },
};
