#!/usr/bin/env node
// Compiles self-contained Solidity files into Truffle-style artifacts.
//
//   solc.mjs [--solc VERSION] [--optimize] [--via-ir] [--ast] [--layout] -o DIR FILE...
//   solc.mjs --jobs JOBS.json
//
// Each deployable contract becomes DIR/<Contract>.json, or with several files
// DIR/<file's stem>/<Contract>.json. VERSION is an alias in package.json,
// such as 0.4; by default the file's pragma picks one. JOBS.json, or -, is a list of
// Job objects: a compiler takes a second to load, so batch where you can.
// Results are kept in the folder $VETSC_SOLC_CACHE, if that is set.

import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const requireHere = createRequire(import.meta.url);

// An installed copy of this script finds the compilers from the working folder.
/** @type {(name: string) => any} */
function require(name) {
  try {
    return requireHere(requireHere.resolve(name, { paths: [path.dirname(fileURLToPath(import.meta.url)), '.'] }));
  } catch {
    const alias = name.split('/')[0];
    throw new Error(`no compiler; run \`npm install ${alias}@npm:${alias.replace('-', '@')}\` in this folder`);
  }
}

/**
 * @typedef {object} Job
 * @property {string} file
 * @property {string} output the folder for the artifacts
 * @property {string} [solc]
 * @property {boolean} [optimize]
 * @property {boolean} [viaIR]
 * @property {boolean} [ast] whether artifacts hold the syntax tree
 * @property {boolean} [layout] whether artifacts hold the storage layout
 */

const OUTPUTS = [
  'abi',
  'evm.bytecode.object',
  'evm.bytecode.sourceMap',
  'evm.deployedBytecode.object',
  'evm.deployedBytecode.sourceMap',
  'evm.deployedBytecode.immutableReferences',
];

/** @type {(key: string, compute: () => string) => string} */
function cached(key, compute) {
  const folder = process.env.VETSC_SOLC_CACHE;
  if (!folder) return compute();
  const entry = path.join(folder, createHash('sha256').update(key).digest('hex'));
  if (!fs.existsSync(entry)) {
    fs.mkdirSync(folder, { recursive: true });
    // Tests run in parallel, and none may read half an entry.
    fs.writeFileSync(`${entry}.${process.pid}`, compute());
    fs.renameSync(`${entry}.${process.pid}`, entry);
  }
  return fs.readFileSync(entry, 'utf8');
}

/** @type {(job: Job, name: string, content: string) => string} */
function standardInput(job, name, content) {
  return JSON.stringify({
    language: 'Solidity',
    sources: { [name]: { content } },
    settings: {
      optimizer: { enabled: Boolean(job.optimize || job.viaIR), runs: 200 },
      viaIR: job.viaIR || undefined,
      outputSelection: {
        '*': { '*': job.layout ? [...OUTPUTS, 'storageLayout'] : OUTPUTS, '': job.ast ? ['ast'] : [] },
      },
    },
  });
}

/** @type {(job: Job) => void} */
function compile(job) {
  const source = fs.readFileSync(job.file, 'utf8');
  const name = path.basename(job.file);
  const alias = `solc-${job.solc ?? source.match(/pragma solidity\D*(0\.\d)/)?.[1] ?? '0.8'}`;
  const { version } = require(`${alias}/package.json`);
  const input = standardInput(job, name, source);
  const result = JSON.parse(
    cached(version + input, () => require(alias)[alias === 'solc-0.4' ? 'compileStandardWrapper' : 'compile'](input)),
  );
  const errors = (result.errors ?? []).filter(({ severity }) => severity === 'error');
  if (errors.length) throw new Error(errors.map(({ formattedMessage }) => formattedMessage).join(''));

  fs.mkdirSync(job.output, { recursive: true });
  for (const [contractName, { abi, evm, storageLayout }] of Object.entries(result.contracts?.[name] ?? {})) {
    if (!evm.bytecode.object) continue;
    const artifact = {
      contractName,
      abi,
      bytecode: `0x${evm.bytecode.object}`,
      deployedBytecode: `0x${evm.deployedBytecode.object}`,
      immutableReferences: evm.deployedBytecode.immutableReferences,
      sourceMap: evm.bytecode.sourceMap,
      deployedSourceMap: evm.deployedBytecode.sourceMap,
      source,
      sourcePath: job.file,
      ast: result.sources[name].ast,
      storageLayout,
      compiler: { name: 'solc', version },
    };
    fs.writeFileSync(
      path.join(job.output, `${contractName}.json`),
      `${JSON.stringify(artifact, null, job.ast ? 0 : 1)}\n`,
    );
  }
}

/** @type {() => Job[]} */
function readJobs() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      jobs: { type: 'string' },
      output: { type: 'string', short: 'o', default: '.' },
      solc: { type: 'string' },
      optimize: { type: 'boolean' },
      'via-ir': { type: 'boolean' },
      ast: { type: 'boolean' },
      layout: { type: 'boolean' },
    },
  });
  if (values.jobs) return JSON.parse(fs.readFileSync(values.jobs === '-' ? 0 : values.jobs, 'utf8'));
  return positionals.map((file) => ({
    ...values,
    file,
    viaIR: values['via-ir'],
    output: path.join(values.output, positionals.length > 1 ? path.parse(file).name : ''),
  }));
}

for (const job of readJobs()) {
  try {
    compile(job);
  } catch (error) {
    console.error(`${job.file}: ${error.message}`);
    process.exitCode = 1;
  }
}
