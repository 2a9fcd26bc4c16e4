#!/usr/bin/env node
// Starts anvil on loopback, deploys a sale that has a bid, and runs a command.
//
//   with-anvil.mjs SALE.json direct|erc1967|beacon|clone COMMAND...
//
// In the command, ADDRESS stands for the sale or its proxy, and URL for the node.
// Prints the methods that the command asked for, and the blocks it asked about.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { createRequire } from 'node:module';
import { Contract, ContractFactory, JsonRpcProvider } from 'ethers';

const require = createRequire(import.meta.url);
const [salePath, kind, ...command] = process.argv.slice(2);
const sale = JSON.parse(fs.readFileSync(salePath, 'utf8'));
const arch = process.arch === 'x64' ? 'amd64' : process.arch;
const anvil = spawn(require.resolve(`@foundry-rs/anvil-linux-${arch}/bin/anvil`), ['--host=127.0.0.1', '--port=0']);
process.on('exit', () => anvil.kill());
const nodeUrl = await new Promise((resolve) => {
  anvil.stdout.on('data', (text) => {
    const address = `${text}`.match(/Listening on (\S+)/)?.[1];
    if (address) resolve(`http://${address}`);
  });
});

const provider = new JsonRpcProvider(nodeUrl, undefined, { cacheTimeout: -1, pollingInterval: 20 });
const [seller, bidder] = await provider.listAccounts();
const deploy = async ({ abi, bytecode }, ...args) =>
  (await (await new ContractFactory(abi, bytecode, seller).deploy(...args)).waitForDeployment()).getAddress();
const zeppelin = (name) => require(`@openzeppelin/contracts/build/contracts/${name}.json`);

const code = await deploy(sale);
const initialise = new Contract(code, sale.abi).interface.getFunction('initialize')
  ? new Contract(code, sale.abi).interface.encodeFunctionData('initialize', [seller.address])
  : '0x';
const clone = `0x3d602d80600a3d3981f3363d3d373d3d3d363d73${code.slice(2)}5af43d82803e903d91602b57fd5bf3`;
const address = await {
  direct: () => code,
  erc1967: () => deploy(zeppelin('ERC1967Proxy'), code, initialise),
  beacon: async () =>
    deploy(zeppelin('BeaconProxy'), await deploy(zeppelin('UpgradeableBeacon'), code, seller.address), initialise),
  clone: () => deploy({ abi: [], bytecode: clone }),
}[kind]();
const contract = new Contract(address, sale.abi, seller);
if (kind === 'clone') await (await contract.initialize(seller.address)).wait();
const lot = contract.interface.getFunction('list') ? [0] : [];
if (lot.length) await (await contract.list()).wait();
await (await contract.connect(bidder).bid(...lot, { value: 5000 })).wait();

// Each request mines a block, so a reader that pins none is found out.
const methods = new Set();
const blocks = new Set();
const spy = http.createServer(async (request, response) => {
  const body = Buffer.concat(await request.toArray());
  const { method, params } = JSON.parse(body);
  methods.add(method);
  if (method !== 'eth_getBlockByNumber') blocks.add(params.at(-1));
  const reply = await fetch(nodeUrl, { method: 'POST', body, headers: { 'content-type': 'application/json' } });
  const text = await reply.text();
  await provider.send('evm_mine', []);
  response.end(text);
});
await once(spy.listen(0, '127.0.0.1'), 'listening');

const words = { ADDRESS: address, URL: `http://127.0.0.1:${spy.address().port}/v2/SECRETKEY` };
const [program, ...args] = command.map((word) => words[word] ?? word);
const [status] = await once(spawn(program, args, { stdio: 'inherit' }), 'exit');
console.log(`status ${status}; ${[...methods].sort().join(' ')}; blocks ${[...blocks].join(' ')}`);
process.exit(0);
