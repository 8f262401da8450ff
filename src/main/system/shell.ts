// Pure: reads just enough of a shell command to tell where its files are.

const WORD = String.raw`(?:"[^"]*"|'[^']*'|\\.|[^\s;&|)"'\\])+`;
const CHANGE_DIRECTORY = new RegExp(
  String.raw`(?:^|&&|[;\n(])\s*(?:cd|pushd)\s+(?:--\s+)?(${WORD})`,
  'g',
);
const ASSIGNMENT = new RegExp(String.raw`(?<![^\s;&(])([A-Za-z_]\w*)=(${WORD})`, 'g');
const VARIABLE = /\$(?:(\w+)|\{(\w+)\})/g;
/** Variables that hold each other can double a text at every step. */
const MAX_SUBSTITUTIONS = 200;
const LONGEST_VALUE = 1024;

/** The folders that a command changes to, in order. */
export const directoryChanges = (command: string): string[] =>
  Array.from(command.matchAll(CHANGE_DIRECTORY), ([, word]) => unquote(word!));

/** The command with the variables that it sets itself filled in, each as it stood at the time. */
export function withVariables(command: string): string {
  if (!command.includes('$')) return command;
  const values = new Map<string, string>();
  let substitutions = 0;
  const fill = (text: string) =>
    text.replace(VARIABLE, (written, bare?: string, braced?: string) => {
      const value = values.get((bare ?? braced)!);
      return value !== undefined && substitutions++ < MAX_SUBSTITUTIONS ? value : written;
    });

  let [filled, done] = ['', 0];
  for (const { 0: whole, 1: name, 2: word, index } of command.matchAll(ASSIGNMENT)) {
    filled += fill(command.slice(done, index + whole.length));
    done = index + whole.length;
    values.set(name!, fill(unquote(word!)).slice(0, LONGEST_VALUE));
  }
  return filled + fill(command.slice(done));
}

/** A text as one word of a POSIX shell. */
export const quoteForShell = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

const unquote = (word: string) => word.replace(/"([^"]*)"|'([^']*)'|\\(\W)/g, '$1$2$3');
