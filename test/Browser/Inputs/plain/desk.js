// Neither a label nor a function is in this file: desk.txt has them, and says
// who is shown each button. Lots are created elsewhere.

const table = new Map(
  (await (await fetch('desk.txt')).text()).split('\n').map((line) => {
    const [name, hex, ...label] = line.split(' ');
    return [name, { hex, label: label.join(' ') }];
  }),
);
const ask = (method, ...params) => window.ethereum.request({ method, params });
const [from] = await ask('eth_requestAccounts');

function transaction(name, values, value = 0n) {
  const words = values.map((word) => BigInt(word).toString(16).padStart(64, '0'));
  const data = `0x${table.get(name).hex}${words.join('')}`;
  return { from, to: `0x${table.get('house').hex}`, data, value: `0x${value.toString(16)}` };
}

async function read(name, ...values) {
  const answer = await ask('eth_call', transaction(name, values), 'latest').catch(() => '');
  return answer.match(/[\da-f]{64}/g)?.map((word) => BigInt(`0x${word}`));
}

function button(name, values, value) {
  const element = Object.assign(document.createElement('button'), { textContent: table.get(name).label });
  element.onclick = () => ask('eth_sendTransaction', transaction(name, values, value)).then(render);
  return element;
}

async function render() {
  const parts = [];
  for (let id = 0, lot = await read('lots', 0); lot; lot = await read('lots', ++id)) {
    const [seller, deadline, , topBid, closed] = lot;
    parts.push(Object.assign(document.createElement('h2'), { textContent: `Lot ${id}` }));
    if (closed) continue;
    if (Date.now() / 1000 >= deadline) parts.push(button('over', [id]));
    else if (seller === BigInt(from)) parts.push(button('seller', [id]));
    else parts.push(button('bidder', [id], topBid + 100n));
  }
  const [credit] = await read('credit', from);
  if (credit) parts.push(button('owed', []));
  document.querySelector('main').replaceChildren(...parts);
}

setTimeout(render, 2000);
