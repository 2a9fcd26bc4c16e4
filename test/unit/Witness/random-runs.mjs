#!/usr/bin/env node
// Runs random programs on ethereumjs, and prints what happened, a line a case.
//
//   random-runs.mjs SEED COUNT
//
// A case is a witness that claims all that could be seen of the run, with the
// gas and the logs of each step beside it.

import { addressOf, Chain, hexWord, toHex } from '../../Support/chain.mjs';

let state = BigInt(process.argv[2]);
function randomBits(count) {
  let bits = 0n;
  for (let have = 0; have < count; have += 32) {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    bits = (bits << 32n) | (state >> 32n);
  }
  return BigInt.asUintN(count, bits);
}
const below = (limit) => Number(randomBits(32)) % limit;
const pick = (choices) => choices[below(choices.length)];
const repeat = (count, make) => Array.from({ length: count }, make).join('');

const HELPERS = ['first', 'second'];
const ACCOUNTS = ['alice', 'nobody', ...HELPERS];
const EDGES = [
  0n,
  1n,
  2n,
  31n,
  32n,
  255n,
  256n,
  2n ** 64n - 1n,
  2n ** 64n,
  2n ** 255n,
  2n ** 256n - 1n,
  2n ** 256n - 2n,
];
const BINARY = '01 02 03 04 05 06 07 0a 0b 10 11 12 13 14 16 17 18 1a 1b 1c 1d'.split(' ');
const NULLARY = '30 32 33 34 36 38 3a 3d 41 42 43 44 45 46 47 48 4a 58 59 5a'.split(' ');

function push(number) {
  const size = Math.ceil(BigInt(number).toString(16).length / 2);
  return hexWord(0x5f + size, 1) + hexWord(number, size);
}
// Operands are given in stack order, the top first.
const op = (opcode, ...operands) => operands.reverse().join('') + opcode;
const small = (limit) => push(below(limit));
const account = (names) => push(addressOf(pick(names)).toString());
// Mostly within a few words, but now and then too far to pay for.
const offset = () => (below(150) ? small(200) : push(pick(EDGES)));

function expression(depth = 3) {
  const operand = () => expression(depth - 1);
  const leaves = [() => push(pick(EDGES)), () => push(randomBits(1 + below(256))), () => pick(NULLARY)];
  if (!depth) return pick(leaves)();
  return pick([
    ...leaves,
    ...Array(6).fill(() => op(pick(BINARY), operand(), operand())),
    () => op(pick(['08', '09']), operand(), operand(), operand()),
    () => op(pick(['15', '19', '35', '49']), operand()),
    () => op(pick(['54', '5c']), small(4)),
    () => op(pick(['35', '51']), offset()),
    () => op('20', offset(), small(200)),
    () => op(pick(['31', '3f', '3b']), account(['alice', 'nobody', ...HELPERS])),
    () => op('40', op('03', '43', push(pick([0, 1, 256, 257])))),
    () => `${operand()}${operand()}${operand()}${pick(['90', '91', '8201', '8118'])}5050`,
  ])();
}

// Keeps a word where the program's output will show it.
const keep = (code) => op('52', push(32 * below(8)), code);

function call(callees) {
  const kind = pick(['f1', 'f1', 'f2', 'f4', 'fa']);
  const gas = push(pick([0, 2300, 30_000, 200_000, 2n ** 255n]));
  const value = kind < 'f4' ? [push(pick([0, 0, 1, 7, 2n ** 100n]))] : [];
  const target = below(4) ? account(['alice', 'nobody', ...callees]) : push(1 + below(4));
  return keep(op(kind, gas, target, ...value, offset(), small(200), offset(), small(70)));
}

function create() {
  const code = pick(['', '60015f5560035ff3', '60ef5f5360015ff3', '60205ffd', 'fe', '33ff']);
  const operands = [small(3), push(32 - code.length / 2), push(code.length / 2)];
  return (
    op('52', push(0), push(`0x0${code}`)) + keep(below(2) ? op('f0', ...operands) : op('f5', ...operands, small(2)))
  );
}

function power() {
  const sizes = [below(33), below(40), below(33)].map((size, i) => op('52', push(32 * i), push(size)));
  return sizes.join('') + keep(op('fa', '5a', push(5), push(0), push(200), push(32), push(32)));
}

function statement(callees) {
  return pick([
    ...Array(4).fill(() => keep(expression())),
    ...Array(2).fill(() => op('55', small(4), pick([small(2), expression(1)]))),
    ...Array(3).fill(() => call(callees)),
    () => op('5d', small(4), expression(1)),
    () => op('53', offset(), expression(1)),
    () => op(pick(['37', '39', '5e']), offset(), offset(), small(70)),
    () => op('3c', account(['nobody', ...HELPERS]), offset(), offset(), small(70)),
    () => op('3e', offset(), push(below(12) ? 0 : 1), '3d'),
    () =>
      ((n) =>
        op(
          `a${n}`,
          offset(),
          small(40),
          repeat(n, () => expression(0)),
        ))(below(5)),
    () =>
      ((skipped) => `${expression(1)}5861${hexWord(skipped.length / 2 + 6, 2)}0157${skipped}5b`)(statement(callees)),
    create,
    power,
  ])();
}

function program(callees) {
  const endings = [
    '00',
    'fe',
    '0c',
    '50',
    op('56', small(9)),
    op('fd', push(0), push(64)),
    op('ff', account(ACCOUNTS)),
  ];
  return repeat(1 + below(10), () => statement(callees)) + (below(4) ? op('f3', push(0), push(256)) : pick(endings));
}

function randomStep() {
  const step = { data: `0x${repeat(below(70), () => hexWord(below(256), 1))}`, value: `${below(20)}` };
  return { ...step, ...pick([{}, { wait: '0', blocks: '0' }, { prevrandao: `${randomBits(256)}` }, { to: 'first' }]) };
}

async function randomCase() {
  const runtime = program(HELPERS);
  const deploy = {
    from: 'deployer',
    data: '0x',
    value: '50',
    code: { first: `0x${program(['second'])}`, second: `0x${program([])}` },
    bytecode: `0x600260015561${hexWord(runtime.length / 2, 2)}80600f5f395ff3${runtime}`,
  };
  const chain = await Chain.create(['deployer', 'alice', 'bob']);
  await chain.run(deploy, [], deploy.bytecode);
  const steps = [],
    gas = [],
    logs = [];
  // Both senders act, or the witness would not fund them.
  for (const from of ['alice', 'bob', 'alice']) {
    const step = { ...randomStep(), from };
    const { expect, output, gains, destroyed, execResult } = await chain.run(step, [...ACCOUNTS, `${chain.contract}`]);
    const isGone = destroyed.some((address) => address.equals(chain.contract));
    if (isGone && steps.length < 2) return randomCase();
    const storage = {};
    for (let slot = 0; slot < 4 && !isGone; ++slot) storage[slot] = `${await chain.load(slot)}`;
    steps.push({ ...step, expect, returns: output, gains, storage });
    gas.push(Number(execResult.executionGasUsed));
    logs.push((execResult.logs ?? []).flat(2).map(toHex).join(' '));
  }
  return { witness: JSON.stringify({ deploy, steps }), gas, logs };
}

for (let i = 0; i < Number(process.argv[3]); ++i) console.log(JSON.stringify(await randomCase()));
