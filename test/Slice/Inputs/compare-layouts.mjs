// Compares `vetsc inspect --format json`, on standard input, with the
// storageLayout in each artifact. Prints each variable that only one of them has.

import fs from 'node:fs';

const step = (kind, more) => ({ kind, stride: 1, offset: 0, ...more });

function describe({ slot, path, kind, lowBit, bits }) {
  const steps = path.map((s) => ` ${s.kind}${s.packed ? ' packed' : ''}*${s.stride ?? 1}+${s.offset}`);
  return `slot ${BigInt(slot)}${steps.join('')}: ${kind === 'value' ? `${bits} bits at ${lowBit}` : kind}`;
}

function advance({ slot, path }, slots) {
  if (!path.length) return { slot: slot + slots, path };
  return { slot, path: [...path.slice(0, -1), { ...path.at(-1), offset: path.at(-1).offset + slots }] };
}

function* flattenMembers(types, members, place) {
  for (const { slot, offset, type } of members) yield* flatten(types, type, advance(place, Number(slot)), 8 * offset);
}

function* flatten(types, name, place, lowBit = 0) {
  const type = types[name];
  const below = (next) => ({ slot: place.slot, path: [...place.path, next] });
  if (type.members) {
    yield* flattenMembers(types, type.members, place);
  } else if (type.encoding === 'mapping') {
    yield* flatten(types, type.value, below(step(types[type.key].encoding === 'bytes' ? 'string_map' : 'map')));
  } else if (type.encoding === 'bytes') {
    yield* ['string_length', 'string_content'].map((kind) => ({ ...place, kind }));
  } else if (type.base) {
    const isDynamic = type.encoding === 'dynamic_array';
    if (isDynamic) yield { ...place, kind: 'array_length' };
    const bytes = Number(types[type.base].numberOfBytes);
    const shape = { stride: Math.ceil(bytes / 32), packed: bytes <= 16 };
    yield* flatten(types, type.base, below(step(isDynamic ? 'array' : 'fixed_array', shape)));
  } else {
    yield { ...place, kind: 'value', lowBit, bits: 8 * type.numberOfBytes };
  }
}

let agreed = 0;
for (const line of fs.readFileSync(0, 'utf8').trim().split('\n')) {
  const { input, storage } = JSON.parse(line);
  const layout = JSON.parse(fs.readFileSync(input, 'utf8')).storageLayout;
  const declared = [...flattenMembers(layout.types, layout.storage, { slot: 0, path: [] })].map(describe);
  const found = storage.filter(({ place }) => place === 'storage').map(describe);
  const differences = [
    ...declared.filter((variable) => !found.includes(variable)).map((variable) => `missed ${variable}`),
    ...found.filter((variable) => !declared.includes(variable)).map((variable) => `invented ${variable}`),
  ];
  for (const difference of differences) console.log(`${input}: ${difference}`);
  if (differences.length) process.exitCode = 1;
  else agreed += found.length;
}
console.log(`${agreed} variables agree`);
