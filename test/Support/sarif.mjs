#!/usr/bin/env node
// Validates the SARIF files named against the schema of version 2.1.0.

import fs from 'node:fs';
import { createRequire } from 'node:module';

// This package ships the schema, and a validator of its age.
const require = createRequire(createRequire(import.meta.url).resolve('@microsoft/jest-sarif'));
const Ajv = require('ajv');
const validate = new Ajv({ schemaId: 'auto', allErrors: true, format: 'full' })
  .addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'))
  .compile(require('./schemas/sarif-2.1.0-rtm.5.json'));

for (const file of process.argv.slice(2)) {
  if (validate(JSON.parse(fs.readFileSync(file, 'utf8')))) continue;
  console.error(file, validate.errors);
  process.exitCode = 1;
}
