// Stand-ins for a running Flutter app's VM service, the tooling daemon and `dart`.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { makeFolder } from '../../../src/testing/folder.ts';
import { writeScript } from '../../../src/testing/scripts.ts';
import { startJsonServer } from './json-server.ts';

/** What the app reports after a reload, by what `lib/cart.dart` holds. */
const ERRORS = [
  { code: 'throw', library: 'widgets', summary: 'Bad state: No element' },
  {
    code: 'Row(',
    library: 'rendering',
    summary: 'A RenderFlex overflowed by 23 pixels on the right.',
  },
];

/** A reload is refused while `lib/cart.dart` has `)(`, which the analyser finds, or `enum`. */
export async function startFlutterApp() {
  const project = makeFolder({
    'pubspec.yaml': 'name: shop\nflutter:\n',
    'lib/cart.dart': 'Widget build(BuildContext context) {}\n',
  });
  const file = project.at('lib/cart.dart');
  const vm = await startJsonServer((method, { streamId }, notify) => {
    if (method === 'getVM') return { operatingSystem: 'android', isolates: [{ id: 'isolates/1' }] };
    if (method === 'getIsolate') return { rootLib: { uri: 'package:shop/main.dart' } };
    if (streamId === 'Service')
      notify({
        event: { kind: 'ServiceRegistered', service: 'reloadSources', method: 's0.reloadSources' },
      });
    if (method !== 's0.reloadSources') return;
    const source = readFileSync(file, 'utf8');
    // Flutter's refusal has no message.
    if (/\)\(|enum/.test(source)) throw new Error('');
    for (const { library, summary } of ERRORS.filter(({ code }) => source.includes(code))) {
      const extensionData = {
        description: `Exception caught by ${library} library`,
        properties: [{ type: 'ErrorSummary', description: summary }],
        renderedErrorText: `${summary}\n  Row Row:${pathToFileURL(file)}:12:7`,
      };
      notify({ event: { kind: 'Extension', extensionKind: 'Flutter.Error', extensionData } });
    }
  });
  const daemon = await startJsonServer(() => ({ vmServices: [{ uri: vm.url }] }));
  onTestFinished(() => [vm, daemon].forEach((server) => server.close()));

  // It tells of an error in the file only when it is asked about that file or its folder.
  const dart = writeScript(
    makeFolder().root,
    'dart',
    String.raw`[ "$1" != tooling-daemon ] || exec printf '  WS URI: ${daemon.url}\n  Workspace Root: ${project.root}\n'
echo 'ERROR|LINT|AVOID_PRINT|${file}|1|1|5|Do not print.'
case "$*" in *cart.dart* | */lib) ;; *) exit 3 ;; esac
! grep -Fq ')(' '${file}' || printf '%s\n' 'ERROR|SYNTACTIC_ERROR|EXPECTED_TOKEN|${file}|3|1|1|Expected to find \|.'
exit 3`,
  );
  return { project, file, env: { GLANCE_DART: dart } };
}
