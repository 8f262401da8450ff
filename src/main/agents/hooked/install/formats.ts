// Reads JSON and TOML, and gives a text new content while its comments and layout stay.
import * as toml from '@decimalturn/toml-patch';
import { parse, type ParseError } from 'jsonc-parser';
import { GlanceError, messageOf } from '../../../../shared/errors.ts';
import { explainJsonError } from '../../../system/json-error.ts';
import { editJson } from './json-edit.ts';
import { isTable, type Table } from './table.ts';

interface Format {
  read(text: string): Table;
  rewrite(text: string, content: Table): string;
}

export const formatOf = (file: string): Format => (file.endsWith('.toml') ? TOML : JSONC);

const TOML: Format = {
  read(text) {
    try {
      // Its tables have no prototype, and would equal none of ours.
      return structuredClone(toml.parse(text) as Table);
    } catch (error) {
      const { line } = error as { line?: number };
      const problem = messageOf(error).split('\n').at(-1);
      throw new GlanceError(`it is not valid TOML (${line ? `line ${line}: ` : ''}${problem})`);
    }
  },
  rewrite: (text, content) => toml.patch(text, content, { inlineTableStart: 2 }),
};

const JSONC: Format = {
  read(text) {
    const errors: ParseError[] = [];
    const options = { allowTrailingComma: true, allowEmptyContent: true };
    const content: unknown = parse(text, errors, options);
    const [error] = errors;
    if (error) {
      const { line, problem } = explainJsonError(text, error);
      throw new GlanceError(`it is not valid JSON (line ${line}: ${problem})`);
    }
    if (content === undefined || isTable(content)) return structuredClone(content ?? {});
    throw new GlanceError('it does not hold a JSON object');
  },
  rewrite: (text, content) => editJson(text, JSONC.read(text), content),
};
