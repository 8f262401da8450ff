import { statSync } from 'node:fs';
import { parse, type ParseError } from 'jsonc-parser';
import { z } from 'zod';
import { Region, Scheme, Viewport } from '../../shared/check.ts';
import { GlanceError, messageOf } from '../../shared/errors.ts';
import { parseSteps } from '../../shared/steps.ts';
import { quote } from '../../shared/text.ts';
import { readText } from '../system/files.ts';
import { explainJsonError } from '../system/json-error.ts';
import { rememberSecrets } from '../system/secrets.ts';

export const CONFIG_NAME = '.glance.json';
/** Each of these is judged after every edit, and more would not fit in the time of a check. */
const MAX_ROUTES = 15;
const MAX_VIEWS = 16;
const MAX_BYTES = 256 * 1024;

const text = z.string().trim().min(1);

const Steps = z.array(text).superRefine((steps, context) => {
  try {
    parseSteps(steps);
  } catch (error) {
    context.addIssue(messageOf(error).replace(/\.$/, ''));
  }
});

const ConfiguredView = z.strictObject({
  route: text.optional(),
  viewport: Viewport.optional(),
  scheme: Scheme.optional(),
  steps: Steps.optional(),
  login: z.boolean().optional(),
});

const keys = {
  target: text.optional(),
  viewport: Viewport.optional(),
  routes: z.array(text).max(MAX_ROUTES).default([]),
  avoid: z.array(text).default([]),
  views: z.array(ConfiguredView).min(1).max(MAX_VIEWS).optional(),
  appId: text.regex(/^\w[\w.-]*$/, 'expected a bundle id or package name').optional(),
  uiFiles: z.array(text).default([]),
  ignore: z
    .array(z.union([Region, text], 'expected a glob, or x, y, w and h as fractions from 0 to 1'))
    .default([]),
};
const ProjectConfig = z.strictObject({ ...keys, $schema: z.string().optional() });
export type ProjectConfig = z.infer<typeof ProjectConfig>;

export const EMPTY_CONFIG: ProjectConfig = ProjectConfig.parse({});

/** Reads a project's file as editors really save it, and names what is wrong with it. */
export function readConfig(file: string): ProjectConfig {
  const source = readSource(file);
  const errors: ParseError[] = [];
  const value: unknown = parse(source, errors, {
    allowTrailingComma: true,
    allowEmptyContent: true,
  });
  const [error] = errors;
  if (error) {
    const { line, problem } = explainJsonError(source, error);
    throw new GlanceError(`${file} is not valid JSON: ${problem} on line ${line}.`);
  }
  const result = ProjectConfig.safeParse(withoutNulls(value ?? {}));
  rememberSecrets(result.data);
  if (result.success) return result.data;
  throw new GlanceError(`${file} ${result.error.issues.slice(0, 3).map(describe).join(', and ')}.`);
}

function readSource(file: string): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (stats.size > MAX_BYTES) throw new Error(`it is over ${MAX_BYTES / 1024} KB`);
    return readText(file);
  } catch (error) {
    throw new GlanceError(`${file} cannot be read: ${messageOf(error)}.`);
  }
}

const withoutNulls = (value: unknown): unknown =>
  value instanceof Object && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null))
    : value;

function describe(issue: z.core.$ZodIssue): string {
  if (issue.code === 'unrecognized_keys') {
    const known = Object.keys(issue.path.length > 0 ? ConfiguredView.shape : keys);
    const unknown = issue.keys.slice(0, 3).map((key) => quote(key));
    return `has the unknown key ${unknown.join(', ')} (the keys are ${known.join(', ')})`;
  }
  if (issue.path.length === 0) return 'must hold one JSON object';
  return `has a bad ${z.core.toDotPath(issue.path)} (${issue.message})`;
}
