// Compiles project/ once, and lays the result out as each toolchain does, in a
// folder of the toolchain's name under the one given.

import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const project = fileURLToPath(new URL('project', import.meta.url));
const files = ['contracts/Base.sol', 'contracts/Shop.sol', 'contracts/mocks/FakeCoin.sol'];
const solc = createRequire(import.meta.url)('solc-0.8');

function compile(prefix) {
  const input = {
    language: 'Solidity',
    sources: Object.fromEntries(
      files.map((file) => [prefix + file, { content: fs.readFileSync(path.join(project, file), 'utf8') }]),
    ),
    settings: { outputSelection: { '*': { '*': ['abi', 'metadata', 'evm'], '': ['ast'] } } },
  };
  const output = JSON.parse(solc.compile(JSON.stringify(input)));
  const contracts = Object.entries(output.contracts).flatMap(([file, byName]) =>
    Object.entries(byName).map(([name, { abi, metadata, evm }]) => ({
      file,
      name,
      abi,
      metadata,
      creation: evm.bytecode,
      runtime: evm.deployedBytecode,
      source: input.sources[file].content,
      ast: output.sources[file].ast,
    })),
  );
  return { input, output, contracts };
}

const { input, output, contracts } = compile('');
const each = (entry, list = contracts) => Object.fromEntries(list.flatMap((c) => Object.entries(entry(c))));
const code = (c) => ({ abi: c.abi, bytecode: `0x${c.creation.object}`, deployedBytecode: `0x${c.runtime.object}` });
const maps = (c) => ({ sourceMap: c.creation.sourceMap, deployedSourceMap: c.runtime.sourceMap });
const embedded = (c) => ({ contractName: c.name, ...code(c), ...maps(c), source: c.source, ast: c.ast });
const shop = contracts.filter(({ name }) => name === 'Shop');

function hardhat3() {
  const build = compile('project/');
  const artifact = (c) => ({
    [`artifacts/${c.file.replace('project/', '')}/${c.name}.json`]: {
      _format: 'hh3-artifact-1',
      contractName: c.name,
      sourceName: c.file.replace('project/', ''),
      inputSourceName: c.file,
      buildInfoId: 'solc-0_8-1f',
      ...code(c),
    },
  });
  return {
    'artifacts/build-info/solc-0_8-1f.json': { _format: 'hh3-sol-build-info-1', input: build.input },
    'artifacts/build-info/solc-0_8-1f.output.json': { output: build.output },
    ...each(artifact, build.contracts),
  };
}

const layouts = {
  truffle: each((c) => ({
    [`build/contracts/${c.name}.json`]: { ...embedded(c), sourcePath: `C:\\dapp\\${c.file.replaceAll('/', '\\')}` },
  })),
  'truffle-2': each(
    (c) => ({
      'build/contracts/Shop.json': { contract_name: c.name, abi: c.abi, unlinked_binary: `0x${c.creation.object}` },
    }),
    shop,
  ),
  brownie: each((c) => ({
    [`build/contracts/${c.name}.json`]: { ...embedded(c), bytecode: c.creation.object, sourcePath: c.file },
  })),
  'hardhat-2': {
    'artifacts/build-info/1f.json': { _format: 'hh-sol-build-info-1', input, output },
    ...each((c) => ({
      [`artifacts/${c.file}/${c.name}.dbg.json`]: { buildInfo: '../../build-info/1f.json' },
      [`artifacts/${c.file}/${c.name}.json`]: {
        _format: 'hh-sol-artifact-1',
        contractName: c.name,
        sourceName: c.file,
        ...code(c),
      },
    })),
  },
  'hardhat-3': hardhat3(),
  'hardhat-deploy': each(
    (c) => ({
      'deployments/sepolia/Store.json': { address: `0x${'12'.repeat(20)}`, metadata: c.metadata, ...code(c) },
    }),
    shop,
  ),
  remix: each(
    (c) => ({
      'contracts/artifacts/Shop.json': { abi: c.abi, data: { bytecode: c.creation, deployedBytecode: c.runtime } },
    }),
    shop,
  ),
  standard: { 'output.json': output },
  combined: {
    'combined.json': {
      sourceList: files,
      contracts: each((c) => ({
        [`${c.file}:${c.name}`]: {
          abi: c.abi,
          bin: c.creation.object,
          'bin-runtime': c.runtime.object,
          srcmap: c.creation.sourceMap,
          'srcmap-runtime': c.runtime.sourceMap,
        },
      })),
    },
  },
  'solc-o': each((c) => ({ 'out/Shop.bin': c.creation.object, 'out/Shop.abi': c.abi }), shop),
  pasted: {
    'listing.txt': contracts
      .map((c) => `\n======= ${c.file}:${c.name} =======\nBinary:\n${c.creation.object}\n`)
      .join(''),
    'reply.json': { jsonrpc: '2.0', id: 1, result: `0x${shop[0].runtime.object}` },
  },
};

for (const [toolchain, layout] of Object.entries(layouts)) {
  const root = path.join(process.argv[2], toolchain);
  fs.cpSync(project, root, { recursive: true });
  for (const [name, content] of Object.entries(layout)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  }
}
