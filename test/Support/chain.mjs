// Runs the steps of a witness on ethereumjs, which shares no code with vetsc.

import { Common, Hardfork, Mainnet } from '@ethereumjs/common';
import { createEVM } from '@ethereumjs/evm';
import * as util from '@ethereumjs/util';
import { keccak_256 as keccak } from '@noble/hashes/sha3.js';

const GAS_LIMIT = 2n ** 28n;

export const toHex = util.bytesToHex;
export const toBytes = (text) => util.hexToBytes(`0x${text.replace(/^0x/, '')}`);
export const hexWord = (number, size = 32) =>
  BigInt(number)
    .toString(16)
    .padStart(2 * size, '0');
export const addressOf = (account) =>
  new util.Address(account.startsWith('0x') ? toBytes(account) : hashText(account).subarray(0, 20));

const hashText = (text) => keccak(new TextEncoder().encode(text));

// A stub is a chain of parts. Each compares the selector, and either returns
// the bytes at its end or jumps over them.
function assembleStub(answers) {
  let code = '';
  for (const selector of Object.keys(answers).sort().reverse()) {
    const answer = answers[selector].slice(2);
    const differs = selector === '*' ? '5f' : `5f3560e01c63${selector.slice(2)}18`;
    const start = (code.length + differs.length) / 2 + 15;
    const size = answer.length / 2;
    code += `${differs}61${hexWord(start + size, 2)}57`;
    code += `61${hexWord(size, 2)}8061${hexWord(start, 2)}5f395ff3${answer}5b`;
  }
  return `${code}5f5ffd`;
}

export class Chain {
  timestamp = 1_700_000_000n;
  number = 18_000_000n;
  contract;

  static async create(senders) {
    const chain = new Chain();
    chain.evm = await createEVM({
      common: new Common({ chain: Mainnet, hardfork: Hardfork.Prague }),
      blockchain: { getBlock: async (number) => ({ hash: () => hashText(`${number}`) }) },
      allowUnlimitedContractSize: true,
      allowUnlimitedInitCodeSize: true,
    });
    chain.state = chain.evm.stateManager;
    for (const sender of senders)
      await chain.state.putAccount(addressOf(sender), util.createAccount({ balance: 2n ** 128n }));
    return chain;
  }

  async balance(account) {
    return (await this.state.getAccount(addressOf(account)))?.balance ?? 0n;
  }

  async load(slot) {
    return util.bytesToBigInt(await this.state.getStorage(this.contract, toBytes(hexWord(slot))));
  }

  enterBlock(step) {
    const timestamp = BigInt(step.timestamp ?? this.timestamp + BigInt(step.wait ?? 12));
    const number = BigInt(step.number ?? this.number + BigInt(step.blocks ?? 1));
    if (this.contract && (timestamp < this.timestamp || number < this.number)) throw new Error('time runs backwards');
    Object.assign(this, { timestamp, number });
    return {
      timestamp,
      number,
      prevRandao: toBytes(hexWord(step.prevrandao ?? 0)),
      coinbase: addressOf('miner'),
      gasLimit: GAS_LIMIT,
      baseFeePerGas: 0n,
      getBlobGasPrice: () => 1n,
    };
  }

  async install(step) {
    const stubs = Object.entries(step.stubs ?? {}).map(([account, answers]) => [account, assembleStub(answers)]);
    for (const [account, code] of [...stubs, ...Object.entries(step.code ?? {})]) {
      if (this.contract?.equals(addressOf(account))) throw new Error("it replaces the contract's code");
      await this.state.putCode(addressOf(account), toBytes(code));
    }
  }

  // Runs a step, the first of which deploys `creationCode`. The result holds
  // the gains of the accounts in `watched`.
  async run(step, watched, creationCode = '') {
    const header = this.enterBlock(step);
    await this.install(step);
    const before = await Promise.all(watched.map((account) => this.balance(account)));
    const { createdAddress, execResult } = await this.evm.runCall({
      block: { header },
      caller: addressOf(step.from),
      to: step.to ? addressOf(step.to) : this.contract,
      data: toBytes((this.contract ? '' : creationCode) + step.data.slice(2)),
      value: BigInt(step.value ?? 0),
      gasLimit: GAS_LIMIT,
    });
    const output = this.contract || execResult.exceptionError ? toHex(execResult.returnValue) : '0x';
    this.contract ??= createdAddress;
    const destroyed = [...(execResult.selfdestruct?.keys() ?? [])].map(addressOf);
    for (const address of destroyed) {
      await this.state.putCode(address, new Uint8Array());
      await this.state.clearStorage(address);
      await this.state.deleteAccount(address);
    }
    await this.evm.journal.cleanup();
    this.state.originalStorageCache.clear();

    const gains = {};
    for (const [i, account] of watched.entries()) gains[account] = `${(await this.balance(account)) - before[i]}`;
    return { expect: execResult.exceptionError ? 'revert' : 'ok', output, gains, destroyed, execResult };
  }
}
