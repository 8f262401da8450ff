import { escapeMarkup } from '../../shared/text.ts';

/** HTML that is safe to write as it is. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Part = Markup | string | number | false | null | undefined | Part[];

/** Escapes every value but other markup, so that text stays text by default. */
export const markup = (strings: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(strings.map((literal, index) => literal + render(parts[index])).join(''));

function render(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(render).join('');
  return part || part === 0 ? escapeMarkup(String(part)) : '';
}
