export { diagnosePlugin } from './diagnose.ts';
export { installPlugin, uninstallPlugin } from './install.ts';
