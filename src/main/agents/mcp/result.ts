// A check as an MCP result. Text and an image reach the model in every client; `structuredContent`
// loses both in some, and `isError` garbles the image, so a failing verdict uses neither.
import { readFile } from 'node:fs/promises';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { CheckedView } from '../../../shared/check.ts';
import type { Response } from '../../../shared/contract/index.ts';
import { plain } from '../../../shared/text.ts';

export const textResult = (...lines: Array<string | undefined>): CallToolResult => ({
  content: [{ type: 'text', text: lines.filter(Boolean).join('\n') }],
});

export async function checkResult({
  check,
  next,
  show,
  note,
}: Response<'mcp.check'>): Promise<CallToolResult> {
  const { verdict, reason, warnings, defects = [], views = [], error_text } = check;
  const data = show && (await readFile(show.image, 'base64').catch(() => undefined));
  const { content } = textResult(
    `${verdict}: ${reason}`,
    `Next: ${next}`,
    error_text && !check.error_quoted ? `The screen says: ${plain(error_text)}` : undefined,
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...defects
      .filter((defect) => defect.new && !defect.quoted)
      .map(({ text, selector, source }) => {
        const where = source ? !source.line && source.file : selector;
        return `New defect: ${text}${where ? ` (${plain(where)})` : ''}`;
      }),
    views.length > 0 ? `Looked at: ${views.map(describeView).join('; ')}` : undefined,
    data && `The image: ${show.question}`,
    note,
  );
  return { content: data ? [...content, { type: 'image', data, mimeType: 'image/png' }] : content };
}

function describeView({ route, viewport, scheme, login, steps, verdict }: CheckedView): string {
  const parts = [
    route ?? 'the screen',
    viewport && `${viewport.width}x${viewport.height}`,
    scheme === 'dark' && scheme,
    login === false && 'signed out',
    steps.length > 0 && `after ${steps.join(', ')}`,
  ];
  return `${plain(parts.filter(Boolean).join(' '))} ${verdict}`;
}
