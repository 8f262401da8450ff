// Writes the lists of commands, settings and methods into the manual: `npm run reference`.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { program } from '../src/cli/program.ts';
import { contract } from '../src/shared/contract/index.ts';
import { DEFAULT_SETTINGS, Settings } from '../src/shared/settings.ts';

const code = (text: string) => `\`${text}\``;

const table = (head: string[], rows: string[][]) =>
  [head, head.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

function commands() {
  const help = program.createHelp();
  const choices = ({ argChoices }) => argChoices?.join('|');
  const rows = help
    .visibleCommands(program)
    .filter((command) => command.name() !== 'help')
    .map((command) => {
      const words = command.registeredArguments.map((argument) => {
        const name = (choices(argument) ?? argument.name()) + (argument.variadic ? '...' : '');
        return argument.required ? `<${name}>` : `[${name}]`;
      });
      const flags = command.options.map((option) =>
        code(option.argChoices ? `${option.long} ${choices(option)}` : option.flags),
      );
      return [code([command.name(), ...words].join(' ')), command.description(), flags.join(' ')];
    });
  return table(['Command', 'What it does', 'Flags'], rows);
}

const settings = () =>
  table(
    ['Key', 'Default', 'Meaning'],
    Object.entries(Settings.shape).map(([key, { description }]) => [
      code(key),
      code(JSON.stringify(DEFAULT_SETTINGS[key])),
      description,
    ]),
  );

/** The page explains these once. */
const VIEW = 'route?, viewport?, scheme?, steps?, login?';

function methods() {
  const fieldsOf = (schema) =>
    Object.entries(schema.shape ?? {})
      .map(([name, field]) => name + (field.safeParse(undefined).success ? '?' : ''))
      .join(', ');
  const short = {
    [fieldsOf(Settings)]: 'the settings',
    [fieldsOf(Settings.partial())]: 'any settings',
  };
  short[fieldsOf(contract.check.response)] = 'a check';
  const describe = (schema) => short[fieldsOf(schema)] ?? fieldsOf(schema);
  const lines = Object.entries(contract).map(
    ([name, { request, response }]) =>
      `${name}(${describe(request).replace(VIEW, '...view')})` +
      (describe(response) && ` → ${describe(response)}`),
  );
  return ['```text', ...lines, '```'].join('\n');
}

/** Each page's path, and its text with its table as the code has it now. */
export const referencePages = () =>
  Object.entries({ commands, configuration: settings, protocol: methods }).map(([name, make]) => {
    const file = path.join(import.meta.dirname, '..', 'docs', `${name}.md`);
    const generated = /(<!-- Made by npm run reference\. -->\n)[^]*(<!-- End\. -->)/;
    const text = readFileSync(file, 'utf8').replace(
      generated,
      (_all, start, end) => `${start}\n${make()}\n\n${end}`,
    );
    return { file, text };
  });

if (import.meta.main) for (const { file, text } of referencePages()) writeFileSync(file, text);
