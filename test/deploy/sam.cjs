#!/usr/bin/env node
// Stands in for `sam local invoke`: it finds the code and the variables by SAM's rules, and runs them without Docker.
const { readFileSync } = require('node:fs');
const { dirname, resolve } = require('node:path');

const args = process.argv.slice(2);
if (args[0] === '--version') process.exit();
const flag = (name) => args[args.indexOf(name) + 1];
const json = (name) => JSON.parse(readFileSync(flag(name), 'utf8'));

const { Metadata, Properties } = json('--template').Resources[args[2]];
// A variable that the template does not declare is never passed on.
for (const [name, declared] of Object.entries(Properties.Environment.Variables))
  process.env[name] = json('--env-vars').Parameters[name] ?? declared;
const [file, exported] = Properties.Handler.split('.');
const handler = require(resolve(dirname(flag('--template')), Metadata['aws:asset:path'], file))[exported];
handler(json('--event')).then((reply) => console.log(JSON.stringify({ args, reply })));
