#!/usr/bin/env node
// Vets the contracts of a suite, and compares the verdicts with its manifest.
//
//   suite.mjs [--suite DIR] [--replay] [--compiled] -o ARTIFACTS [REGEX] [-- FLAG...]
//
// Prints a line for each disagreement, then the totals. REGEX picks cases by
// file name, and each FLAG goes to `vetsc check`. With --replay, every witness
// runs on ethereumjs. With --compiled, ARTIFACTS is filled already.

import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const here = path.dirname(fileURLToPath(import.meta.url));
const dashes = [...process.argv, '--'].indexOf('--');
const flags = process.argv.slice(dashes + 1);
const {
  values: options,
  positionals: [pattern = ''],
} = parseArgs({
  args: process.argv.slice(2, dashes),
  allowPositionals: true,
  options: {
    suite: { type: 'string', default: path.join(here, '../suite') },
    output: { type: 'string', short: 'o' },
    replay: { type: 'boolean' },
    compiled: { type: 'boolean' },
  },
});

// These rules show a slice or a call site instead of transactions.
const WITHOUT_WITNESS = /unpredictable$|^ui\./;

// `expected` maps rules to verdicts. No rule but those, and the consequences
// that a faulty case lists under `also`, may be violated.
function listCases({ pairs, silent, pages }) {
  const holding = (rules = []) => Object.fromEntries(rules.map((rule) => [rule, 'holds']));
  return [
    ...pairs.flatMap(({ rule, faulty, patched }) => [
      { ...faulty, expected: { [rule]: 'violated' } },
      { ...patched, expected: { [rule]: patched.verdict ?? 'holds' } },
    ]),
    ...silent.map((entry) => ({ ...entry, expected: holding(entry.holds) })),
    ...pages.flatMap(({ rule, file, faulty, patched }) => [
      { file, ui: faulty, expected: { [rule]: 'violated' } },
      { file, ui: patched, expected: holding([rule]) },
    ]),
  ];
}

const nameOf = ({ file, ui }) => (ui ?? file).replace(/\.\w+$/, '');
const folderOf = ({ file }) => path.join(options.output, file.replace(/\.sol$/, ''));

function compile(cases) {
  const jobs = cases.map((entry) => ({ file: path.resolve(options.suite, entry.file), output: folderOf(entry) }));
  execFileSync(path.join(here, 'solc.mjs'), ['--jobs', '-'], { input: JSON.stringify(jobs) });
}

function vet(entry) {
  const artifacts = fs.readdirSync(folderOf(entry)).map((name) => path.join(folderOf(entry), name));
  const ui = entry.ui ? ['--ui', path.join(options.suite, entry.ui)] : [];
  return spawnSync('vetsc', ['check', ...artifacts, ...ui, '--format', 'json', ...flags], { encoding: 'utf8' });
}

function* compareVerdicts(entry, verdicts) {
  for (const [rule, expected] of Object.entries(entry.expected)) {
    const ofRule = verdicts.filter((verdict) => verdict.rule === rule);
    const worst = ['violated', 'unknown', 'holds', 'n/a']
      .map((kind) => ofRule.find(({ verdict }) => verdict === kind))
      .find(Boolean);
    if (worst?.verdict === expected) continue;
    const found = worst ? `${worst.verdict}${worst.reason ? ` (${worst.reason})` : ''}` : 'not checked';
    yield `${rule} is ${found}, expected ${expected}`;
  }
  for (const { rule, verdict, witness } of verdicts) {
    if (verdict !== 'violated') continue;
    if (!entry.expected[rule] && !entry.also?.includes(rule)) yield `${rule} is violated as well`;
    if (!witness?.deploy && !WITHOUT_WITNESS.test(rule)) yield `${rule} has no witness`;
  }
}

// Runs that broke no proof mean little unless they also find the known faults.
function* judgeRandomRuns({ expected }, contracts) {
  const remarks = contracts.flatMap((contract) => contract.remarks.map(({ message }) => message));
  yield* remarks.filter((message) => /refutes|does not explain/.test(message));
  for (const [rule, verdict] of Object.entries(expected)) {
    if (verdict !== 'violated' || WITHOUT_WITNESS.test(rule) || rule === 'call.reentry') continue;
    if (!remarks.includes(`a random run breaks ${rule}`)) yield `no random run breaks ${rule}`;
  }
}

async function* replayWitnesses(contracts) {
  const { findFault } = await import('./witness.mjs');
  for (const { functions, artifacts } of contracts) {
    for (const { rule, witness } of functions.flatMap(({ verdicts }) => verdicts ?? [])) {
      const fault = witness?.deploy && (await findFault(witness, artifacts[0]));
      if (fault) yield `the witness of ${rule} fails at ${fault}`;
    }
  }
}

async function* findDisagreements(entry) {
  const { status, signal, stdout, stderr, error } = vet(entry);
  if (error) throw error;
  if (status !== 0 && status !== 1) yield `vetsc ends with ${signal ?? `status ${status}`}: ${stderr.split('\n')[0]}`;
  if (!stdout) return;

  const { contracts, widgets = [] } = JSON.parse(stdout);
  const functions = contracts.flatMap((contract) => contract.functions);
  const actions = [...new Set(functions.flatMap((fn) => fn.actions ?? []))].sort().join(' ');
  if (entry.actions && actions !== [...entry.actions].sort().join(' '))
    yield `the actions are [${actions}], expected [${entry.actions.join(' ')}]`;
  const verdicts = [...functions, ...widgets].flatMap((owner) => owner.verdicts ?? []);
  for (const line of compareVerdicts(entry, verdicts))
    yield line.includes('not checked') ? `${line}; the actions are [${actions}]` : line;
  if (flags.includes('--random-runs')) yield* judgeRandomRuns(entry, contracts);
  if (options.replay) yield* replayWitnesses(contracts);
}

const manifest = JSON.parse(fs.readFileSync(path.join(options.suite, 'manifest.json'), 'utf8'));
const cases = listCases(manifest).filter((entry) => nameOf(entry).match(pattern));
if (!options.compiled) compile(cases);

let agreeing = 0;
for (const entry of cases) {
  let agrees = true;
  for await (const line of findDisagreements(entry)) {
    console.log(`${nameOf(entry)}: ${line}`);
    agrees = false;
  }
  agreeing += agrees;
}
console.log(`${agreeing} of ${cases.length} cases agree with the manifest`);
process.exitCode = Number(!cases.length || agreeing < cases.length);
