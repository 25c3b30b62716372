#!/usr/bin/env node
// The installed `gridgames` command. npm 12 links a folder without running its `prepare` script, so the first run builds.
const { existsSync } = require('node:fs');
const { join } = require('node:path');

const root = join(__dirname, '..');
const built = join(root, 'dist', 'gridgames.js');
if (!existsSync(built))
  require('node:child_process').execSync('npm run prepare', { cwd: root, stdio: ['ignore', 2, 2] });
require(built);
