// Prints lib/Witness/Tokens.inc, given the folder of Tokens.sol's artifacts.
import fs from 'node:fs';

console.log('// Generated from Tokens.sol by test/Witness/tokens.test; do not edit.');
for (const name of ['Erc20', 'Erc721', 'Erc1155']) {
  const { deployedBytecode } = JSON.parse(fs.readFileSync(`${process.argv[2]}/${name}.json`, 'utf8'));
  const lines = deployedBytecode.slice(2).match(/.{1,76}/g);
  console.log(`\n// ${name}\n"${lines.join('"\n"')}",`);
}
