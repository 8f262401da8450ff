#!/usr/bin/env node
// Parses on any Node. Glance itself needs 22.12, so an older one hands over to the bundled Node.
'use strict';

var path = require('path');

var version = process.versions.node.split('.').map(Number);
// An agent waits for each hook, so those go to a program that starts sooner.
var isHook = /^hook (claude|codex|gemini)$/.test(process.argv.slice(2).join(' '));
var cli = path.join(__dirname, '..', 'out', 'main', isHook ? 'hook.cjs' : 'cli.js');

if (!require('fs').existsSync(cli)) fail('Glance is not built yet; run "npm run setup" first.');
else if (version[0] > 22 || (version[0] === 22 && version[1] >= 12)) require(cli);
else runOnBundledNode();

function runOnBundledNode() {
  var node = require('./bundled-node.cjs')();
  if (!node) {
    fail(
      'Glance needs Node 22.12 or later, and its own copy is missing; upgrade Node, or reinstall ' +
        'Glance with optional dependencies.',
    );
  }
  var args = [cli].concat(process.argv.slice(2));
  var child = require('child_process').spawn(node, args, { stdio: 'inherit' });
  ['SIGINT', 'SIGTERM', 'SIGHUP'].forEach(function (signal) {
    process.on(signal, function () {
      // Some Nodes signal their own process group for a child that never started.
      if (child.pid) child.kill(signal);
    });
  });
  child.on('error', function (error) {
    fail('Glance could not start its Node: ' + error.message);
  });
  child.on('exit', function (code) {
    process.exit(code === null ? 2 : code);
  });
}

function fail(message) {
  console.error(message);
  process.exit(2);
}
