import { type ParseError, printParseErrorCode } from 'jsonc-parser';

/** Where a JSON text is at fault, and how in plain words, such as "comma expected". */
export function explainJsonError(text: string, { error, offset }: ParseError) {
  const line = text.slice(0, offset).split(/\r\n?|\n/).length;
  const problem = printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
  return { line, problem: problem.toLowerCase() };
}
