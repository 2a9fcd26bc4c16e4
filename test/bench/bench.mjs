#!/usr/bin/env node
// Times every command and format of the vetsc on PATH, and prints a table.
//
//   bench.mjs -o SCRATCH [--runs N] [REGEX]
//
// REGEX picks rows by their label. Rows that end in "x10" have ten times the
// input of the row before, so growth that is not linear shows.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const root = fileURLToPath(new URL('../..', import.meta.url));
const {
  values: options,
  positionals: [pattern = ''],
} = parseArgs({
  allowPositionals: true,
  options: { output: { type: 'string', short: 'o' }, runs: { type: 'string', default: '5' } },
});

const SMALL = path.join(root, 'examples/auction');
const LARGE = path.join(root, 'node_modules/@uniswap/v3-core/artifacts/contracts/UniswapV3Pool.sol/UniswapV3Pool.json');
const auction = JSON.parse(fs.readFileSync(path.join(SMALL, 'build/contracts/Auction.json'), 'utf8'));

/** @type {<T>(count: number, make: (index: number) => T) => T[]} */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @type {(name: string, content: string) => string} */
function write(name, content) {
  const file = path.resolve(options.output, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
  return file;
}

// Bytes after the code tell copies apart, so that each is vetted.
/** @type {(index: number) => string} */
const distinctCode = (index) => auction.bytecode + index.toString(16).padStart(8, '0');

/** Each of these makes an input of a size, and gives the command for it.
 * @type {Record<string, (size: number) => string>} */
const scaled = {
  'check, 20 functions'(size) {
    const functions = times(
      20 * size,
      (i) => `mapping(address => uint) m${i};
        function f${i}(uint n) external { require(m${i}[msg.sender] < n); m${i}[msg.sender] = n + ${i}; }`,
    );
    const source = write(`functions-${size}/Wide.sol`, `contract Wide {\n${functions.join('\n')}\n}`);
    execFileSync(path.join(root, 'test/Support/solc.mjs'), ['-o', path.dirname(source), source]);
    return `vetsc check ${path.dirname(source)}`;
  },
  'check, 4 contracts'(size) {
    const files = times(4 * size, (i) =>
      write(
        `contracts-${size}/A${i}.json`,
        JSON.stringify({ ...auction, contractName: `A${i}`, bytecode: distinctCode(i) }),
      ),
    );
    return `vetsc check ${path.dirname(files[0])}`;
  },
  'ui, 500 files'(size) {
    const files = times(500 * size, (i) =>
      write(
        `files-${size}/Lot${i}.jsx`,
        `import { auction } from './auction.js';
         export const Lot${i} = () => <button onClick={() => auction.cancel(${i})}>Cancel auction</button>;`,
      ),
    );
    write(
      `files-${size}/auction.js`,
      `import { Contract } from 'ethers';
       export const auction = new Contract(address, ['function cancel(uint256)'], signer);`,
    );
    return `vetsc ui ${path.dirname(files[0])}`;
  },
  'batch, 4 lines': (size) => `vetsc batch ${write(`lines-${size}`, times(4 * size, distinctCode).join('\n'))}`,
};

/** @type {(command: string, formats: string[], inputs: Record<string, string>) => [string, () => string][]} */
const everyFormat = (command, formats, inputs) =>
  Object.entries(inputs).flatMap(([label, input]) =>
    formats.map((format) => [
      `${command} as ${format}, ${label}`,
      () => `vetsc ${command} ${input} --format ${format}`,
    ]),
  );

const both = { 'example auction': SMALL, 'Uniswap V3 pool': LARGE };
/** @type {[string, () => string][]} */
const rows = [
  ['start-up', () => 'vetsc --version'],
  ['rules', () => 'vetsc rules'],
  ...everyFormat('check', ['text', 'json', 'sarif', 'html'], both),
  ['check with --emit-test, example auction', () => `vetsc check ${SMALL} --emit-test ${options.output}/tests`],
  ...everyFormat('inspect', ['text', 'json', 'dot', 'svg'], both),
  ...everyFormat('ui', ['text', 'json'], { 'example auction': SMALL }),
  ...Object.entries(both).map(([label, input]) => [`vetsc-opt, ${label}`, () => `vetsc-opt ${input} --vetsc-pipeline`]),
  ...Object.entries(scaled).flatMap(([label, make]) => [
    [label, () => make(1)],
    [`${label} x10`, () => make(10)],
  ]),
];

/** @type {(command: string) => number[]} milliseconds of CPU and of the clock, and megabytes */
function measure(command) {
  const [timings, memory] = [write('timings.json', ''), write('memory', '')];
  const flags = ['-N', '--ignore-failure', '--style=none', `--export-json=${timings}`];
  // The run that measures memory also warms the caches.
  execFileSync('hyperfine', [...flags, '--runs=1', `/usr/bin/time -qf %M -o ${memory} ${command}`], {
    stdio: 'ignore',
  });
  execFileSync('hyperfine', [...flags, `--runs=${options.runs}`, command], { stdio: 'ignore' });
  const [{ user, system, median, exit_codes: statuses }] = JSON.parse(fs.readFileSync(timings, 'utf8')).results;
  if (statuses.some((status) => ![0, 1, 3].includes(status))) throw new Error(`${command} failed`);
  return [1000 * (user + system), 1000 * median, Number(fs.readFileSync(memory, 'utf8')) / 1024];
}

console.log('| command | CPU, ms | clock, ms | peak MB |\n| --- | ---: | ---: | ---: |');
for (const [label, makeCommand] of rows.filter(([label]) => label.match(pattern)))
  console.log(`| ${[label, ...measure(makeCommand()).map(Math.round)].join(' | ')} |`);
