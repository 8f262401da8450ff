// Reads what Metro says on its `/hot` socket.
import path from 'node:path';
import { unescape } from 'node:querystring';
import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';

const LONGEST_ERROR = 4000;

const Modules = z.array(z.object({ sourceURL: z.string() })).catch([]);
const Body = z.object({
  added: Modules,
  modified: Modules,
  type: z.string().optional(),
  message: z.string().catch(''),
  filename: z.string().optional().catch(undefined),
  lineNumber: z.number().optional().catch(undefined),
  originModulePath: z.string().optional().catch(undefined),
  targetModuleName: z.string().optional().catch(undefined),
});
export const HotMessage = z.object({ type: z.string(), body: Body.optional().catch(undefined) });
export type HotBody = z.infer<typeof Body>;

/** A module by its path, with no extension, as both a file and a URL can give it. */
export const moduleOf = (file: string): string =>
  file.replaceAll('\\', '/').replace(/(?:\.[cm]?[jt]sx?|\.json)?(?:\.bundle)?$/, '');

export const modulesIn = ({ added, modified }: HotBody): string[] =>
  [...added, ...modified].flatMap(({ sourceURL }) => {
    // For JavaScriptCore, a query may begin with `//&`.
    const name = URL.parse(sourceURL)?.pathname.split('//&')[0];
    return name ? moduleOf(unescape(name)) : [];
  });

/** A failed build, with the file that it is about. */
export function failureIn(body: HotBody, root: string) {
  const message = stripVTControlCharacters(body.message).slice(0, LONGEST_ERROR);
  const named = body.filename ?? body.originModulePath;
  const file = named && path.resolve(root, named);
  // A module that is not found has its line only in the quoted source.
  const line = body.lineNumber || /^\s*> *(\d+) \|/m.exec(message)?.[1];
  const place = file ? `${path.relative(root, file)}${line ? `:${line}` : ''}` : 'the app';
  const text = body.targetModuleName
    ? `Unable to resolve module ${body.targetModuleName}`
    : message.replaceAll(`${file}: `, '');
  return { file, build: { what: `Metro failed to build ${place}`, text } };
}
