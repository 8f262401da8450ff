import path from 'node:path';
import { packageRoot } from '../system/layout.ts';

export const PAGE_DIR = path.join(packageRoot, 'out', 'renderer');
export const PRELOAD = path.join(packageRoot, 'out', 'preload', 'index.cjs');

export const resource = (name: string): string => path.join(packageRoot, 'resources', name);
