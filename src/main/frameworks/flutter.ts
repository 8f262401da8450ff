import type { Framework } from './framework.ts';

export const flutter: Framework = {
  name: 'Flutter',
  detect: { files: /^pubspec\.yaml$/ },
  phoneReload: 'dart',
};
