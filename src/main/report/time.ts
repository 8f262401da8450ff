import { type Markup, markup } from './markup.ts';

export const clock = (at: number): Markup => stamp(at, { timeStyle: 'medium' });

export const day = (at: number): Markup => stamp(at, { dateStyle: 'long' });

function stamp(at: number, style: Intl.DateTimeFormatOptions): Markup {
  const date = new Date(at);
  return markup`<time datetime="${date.toISOString()}">${date.toLocaleString('en-GB', style)}</time>`;
}
