// Checks what a witness claims against its run on ethereumjs.

import fs from 'node:fs';
import { Chain, hexWord } from './chain.mjs';

const LIBRARY = hexWord(0x11b, 20);

function readCreationCode(file) {
  const text = fs.readFileSync(file, 'utf8').trim();
  const code = text.startsWith('{') ? JSON.parse(text).bytecode : text;
  return (code.object ?? code).replaceAll(/__.{38}/g, LIBRARY);
}

function expectEqual(what, actual, claimed) {
  if (actual !== claimed) throw new Error(`${what} is ${actual}, but the witness claims ${claimed}`);
}

async function checkStep(chain, step, creationCode) {
  const result = await chain.run(step, Object.keys(step.gains ?? {}), creationCode);
  expectEqual('the outcome', result.expect, step.expect ?? 'ok');
  expectEqual('the output', result.output, step.returns ?? result.output);
  for (const [account, gain] of Object.entries(step.gains ?? {}))
    expectEqual(`the gain of ${account}`, BigInt(result.gains[account]), BigInt(gain));
  for (const [slot, word] of Object.entries(step.storage ?? {}))
    expectEqual(`slot ${slot}`, await chain.load(slot), BigInt(word));
}

// Returns what is wrong with the witness, if anything.
export async function findFault(witness, artifact) {
  const steps = [witness.deploy, ...witness.steps];
  const chain = await Chain.create(steps.map(({ from }) => from));
  const creationCode = witness.deploy.bytecode ?? readCreationCode(artifact);
  for (const [index, step] of steps.entries()) {
    try {
      await checkStep(chain, step, creationCode);
    } catch (error) {
      return `step ${index}: ${error.message}`;
    }
  }
  const showsEffect = witness.steps.some((step) => step.returns ?? step.gains ?? step.storage);
  return showsEffect ? undefined : 'the witness claims no effect';
}
