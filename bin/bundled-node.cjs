// The Node that Glance brings along. Each system has a package of its own, which needs no install
// script. Not every version is published for every system, so package.json pins each.
'use strict';

var system = process.platform + '-' + process.arch;
var name = { 'darwin-arm64': 'bin-darwin-arm64', 'win32-x64': 'win-x64' }[system] || system;

/** Its path, or undefined if it is not installed. */
module.exports = function bundledNode() {
  try {
    return require.resolve('node-' + name + '/bin/node' + (system === 'win32-x64' ? '.exe' : ''));
  } catch (error) {
    if (error.code !== 'MODULE_NOT_FOUND') throw error;
  }
};
