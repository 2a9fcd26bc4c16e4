// A provider (EIP-1193) that passes each request to vetsc, and announces itself
// (EIP-6963). It also has the older methods that web3.js looks for.

/** @typedef {{ method: string, params?: unknown[], id?: number }} Request */
/** @typedef {{ result?: unknown, error?: { code: number, message: string, data?: string } }} Reply */

/** @type {Map<number, (reply: Reply) => void>} */
const waiting = new Map();
/** @type {{ event: string, listener: Function }[]} */
let listeners = [];
let lastId = 0;

/** @type {(request: Request) => Promise<Reply>} */
async function exchange({ method, params }) {
  if (method === 'eth_sendTransaction') {
    // Libraries cache reads, on the assumption that confirming takes a moment,
    // and then poll for the receipt.
    vetsc.allow(5000);
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
  const id = ++lastId;
  window.vetscRequest(JSON.stringify({ id, method, params }));
  return vetsc.track(new Promise((resolve) => waiting.set(id, resolve)));
}

/** @type {(reply: Reply & { id: number }) => void} */
vetsc.answer = (reply) => {
  waiting.get(reply.id)?.(reply);
  waiting.delete(reply.id);
};

/** @type {(request: Request) => Promise<unknown>} */
async function request({ method, params }) {
  const { result, error } = await exchange({ method, params });
  if (error) throw Object.assign(new Error(error.message), error);
  if (method === 'wallet_switchEthereumChain' && params[0].chainId !== provider.chainId) {
    provider.chainId = params[0].chainId;
    provider.networkVersion = String(Number(provider.chainId));
    for (const { event, listener } of listeners) if (event === 'chainChanged') listener(provider.chainId);
  }
  return result;
}

/** @type {(payload: Request | Request[], done: (error: null, reply: Reply | Reply[]) => void) => void} */
function sendAsync(payload, done) {
  const replyTo = async (call) => ({ ...(await exchange(call)), id: call.id });
  const reply = Array.isArray(payload) ? Promise.all(payload.map(replyTo)) : replyTo(payload);
  reply.then((value) => done(null, value));
}

/** @type {(first: string | Request, second?: unknown[] | Function) => unknown} */
function send(first, second) {
  if (typeof first === 'string') return request({ method: first, params: second });
  if (second) return sendAsync(first, second);
  const known = { eth_accounts: [vetsc.account], eth_coinbase: vetsc.account, net_version: provider.networkVersion };
  return { id: first.id, jsonrpc: '2.0', result: known[first.method] ?? null };
}

const provider = {
  // Many pages accept no other wallet.
  isMetaMask: true,
  _metamask: { isUnlocked: async () => true },
  selectedAddress: vetsc.account,
  chainId: vetsc.chainId,
  networkVersion: String(Number(vetsc.chainId)),
  request,
  send,
  sendAsync,
  enable: () => request({ method: 'eth_requestAccounts' }),
  isConnected: () => true,
  on(event, listener) {
    listeners.push({ event, listener });
    return provider;
  },
  removeListener(event, listener) {
    listeners = listeners.filter((entry) => entry.event !== event || entry.listener !== listener);
    return provider;
  },
  removeAllListeners(event) {
    listeners = listeners.filter((entry) => event && entry.event !== event);
    return provider;
  },
};
provider.off = provider.removeListener;

const info = {
  uuid: '5f0e7c52-6f0b-4a55-9d5e-76657473c001',
  name: 'vetsc',
  rdns: 'invalid.vetsc',
  icon: 'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg"/>',
};

/** @type {() => void} */
function announce() {
  dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail: Object.freeze({ info, provider }) }));
}

window.ethereum = provider;
window.web3 = { currentProvider: provider };
addEventListener('eip6963:requestProvider', announce);
addEventListener('DOMContentLoaded', announce);
