#!/usr/bin/env node
// Replays every witness of `vetsc check --format json` on ethereumjs.
//
//   replay.mjs [REPORT.json]
//
// Prints "<contract> <rule>: replayed" for each, or how the run departs from the
// witness, and then fails. A report without a witness fails too. Artifact paths
// are taken as they stand in the report.

import fs from 'node:fs';
import { findFault } from './witness.mjs';

let count = 0;
for (const contract of JSON.parse(fs.readFileSync(process.argv[2] ?? 0, 'utf8')).contracts) {
  for (const { rule, witness } of contract.functions.flatMap(({ verdicts }) => verdicts ?? [])) {
    if (!witness?.deploy) continue;
    const fault = await findFault(witness, contract.artifacts[0]);
    console.log(`${contract.name} ${rule}: ${fault ?? 'replayed'}`);
    if (fault) process.exitCode = 1;
    ++count;
  }
}
if (!count) {
  console.log('the report has no witness');
  process.exitCode = 1;
}
