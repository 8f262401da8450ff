import { cp, mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { dataDirOf } from '../system/homes.ts';
import { entryPoint, packageRoot, plainNode } from '../system/layout.ts';

export async function placePlugin(home: string): Promise<void> {
  await cp(path.join(packageRoot, 'plugin'), path.join(home, 'plugins', 'glance'), {
    recursive: true,
  });
  await mkdir(dataDirOf(home), { recursive: true, mode: 0o700 });
  const command = [plainNode(), entryPoint('headless'), '--exit-when-idle'];
  await writeFile(path.join(dataDirOf(home), 'launch.json'), JSON.stringify({ command }));
}
