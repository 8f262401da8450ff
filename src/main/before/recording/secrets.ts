// What of a server's responses may be written to disk.
import { Parser } from 'htmlparser2';
import type { PageResponse } from '../../capture/web/traffic/request.ts';
import { holdsSecret } from '../../system/secrets.ts';
import type { Login } from './login.ts';

/** A shorter value, such as `dark` or `42`, turns up in any page. */
const MIN_TOKEN_LENGTH = 8;

/** A token against forged requests, as a script or an attribute is given it. It differs at every load. */
const NAMED_TOKEN =
  /(?<=[cx]srf[\w-]{0,24}(?:\\?["']|&quot;)?\s{0,4}[:=,]\s{0,4}(?:\\?["']|&quot;))(?=\w)(?=[\w.+/=-]*\d)[\w.+/=-]{16,}(?=[\\"'&])/gi;

export const isSecretUrl = (url: string, login: Login): boolean =>
  login.isEchoedIn(url) || holdsSecret(url);

/** The body itself, a copy of a page with its secrets blanked out, or nothing. */
export function storableBody(response: PageResponse, login: Login): Buffer | undefined {
  const { url, kind, body } = response;
  if (isSecretUrl(url, login)) return undefined;
  // Code and pictures are given to anyone who asks.
  if (kind !== 'document' && kind !== 'data') return login.isEchoedIn(body) ? undefined : body;
  const blanked = withoutTokens(response);
  if (login.isEchoedIn(blanked) || holdsSecret(blanked)) return undefined;
  return blanked === body.toString('latin1') ? body : Buffer.from(blanked, 'latin1');
}

/** A body as bytes in a string, with what a page's fields hide blanked out. */
export function withoutTokens({ headers, body }: PageResponse): string {
  const text = body.toString('latin1');
  return /html/.test(headers['content-type'] ?? '') ? blankFields(text) : text;
}

/** Blanks the values of password fields, hidden fields and tokens, which no picture shows. */
function blankFields(html: string): string {
  const spans: Array<{ start: number; end: number; value: string; isPassword: boolean }> = [];
  const parser = new Parser(
    {
      onopentag(tag, { type = '', name = '', value = '', content = '' }) {
        const isPassword = tag === 'input' && /^password$/i.test(type);
        const isHidden = tag === 'input' && /^hidden$/i.test(type);
        const secret = tag === 'meta' && /csrf|xsrf|token|nonce/i.test(name) ? content : value;
        if (!secret || !(isPassword || isHidden || tag === 'meta')) return;
        spans.push({ start: parser.startIndex, end: parser.endIndex, value: secret, isPassword });
      },
    },
    { decodeEntities: false },
  );
  parser.end(html);
  // Of the same length, so that a password field has as many dots and no place moves.
  const blank = (value: string) => 'x'.repeat(value.length);
  let text = html;
  for (const { start, end, value, isPassword } of spans) {
    if (!isPassword && value.length < MIN_TOKEN_LENGTH) continue;
    const tag = text
      .slice(start, end + 1)
      .replace(
        /(\s(?:value|content)\s*=\s*["']?)([^]*)/i,
        (_, head: string, rest: string) => head + rest.replace(value, blank),
      );
    text = text.slice(0, start) + tag + text.slice(end + 1);
    // A script often holds the same token. A hidden field may also just repeat the page's words.
    if (value.length >= 2 * MIN_TOKEN_LENGTH && !/\s/.test(value)) {
      text = text.replace(/<script\b[^]*?<\/script/gi, (script) => script.replaceAll(value, blank));
    }
  }
  return text.replace(NAMED_TOKEN, blank);
}
