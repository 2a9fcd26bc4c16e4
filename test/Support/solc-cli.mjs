#!/usr/bin/env node
// Answers as much of solc's command line as forge needs, with solc-js.

import fs from 'node:fs';
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

if (process.argv.includes('--version'))
  console.log(`Version: ${require('solc-0.8/package.json').version}+commit.00000000.Emscripten.clang`);
else process.stdout.write(require('solc-0.8').compile(fs.readFileSync(0, 'utf8')));
