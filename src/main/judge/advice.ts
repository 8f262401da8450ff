import { quote } from '../../shared/text.ts';

/** Languages whose edits do not reach a running app by themselves. */
const STEPS = [
  { files: /\.dart$/i, step: 'Flutter does not reload on save: hot reload (r in flutter run)' },
  {
    files: /\.(swift|kt|java|m|mm|storyboard|xib)$|[\\/]res[\\/].*\.xml$/i,
    step: 'Native code does not reload: rebuild and relaunch the app',
  },
];

/** What to try when these files were edited and the screen stayed as it was. */
export function adviseOnNoChange(files: string[]): string {
  const steps = STEPS.filter((entry) => files.some((file) => entry.files.test(file)));
  const sentences = steps.map(({ step }) => `${step}, then check again.`);
  const names = [...new Set(files.map((file) => file.split(/[\\/]/).at(-1)!))];
  if (names.length > 0) {
    const edited = names.slice(0, 2).map((name) => quote(name, 60));
    const shown = names.length > 2 ? `${edited.join(', ')} or the rest` : edited.join(' or ');
    sentences.push(
      steps.length > 0
        ? `If that is done, open the screen that shows ${shown}.`
        : `Open the screen that shows ${shown}, or see whether the edit is in use and not overridden.`,
    );
  }
  return sentences.join(' ');
}
