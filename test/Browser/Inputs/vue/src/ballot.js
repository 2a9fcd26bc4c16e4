import { createPublicClient, createWalletClient, custom, http, parseAbi } from 'viem';
import { sepolia } from 'viem/chains';
import { reactive } from 'vue';

const contract = {
  address: '0xe7f1725E7734CE288F8367e1Bb143E90bb3F0512',
  abi: parseAbi([
    'event Proposed(uint256 indexed id, string title)',
    'function chair() view returns (address)',
    'function deadline() view returns (uint256)',
    'function counted() view returns (bool)',
    'function enrolled(address) view returns (bool)',
    'function voted(address) view returns (bool)',
    'function enrol(address)',
    'function propose(string)',
    'function open(uint256)',
    'function vote(uint256)',
    'function count()',
  ]),
};
// Reads go to a node, batched through Multicall3, and not to the wallet.
const node = createPublicClient({ chain: sepolia, transport: http('/node'), batch: { multicall: true } });
const wallet = createWalletClient({ chain: sepolia, transport: custom(window.ethereum) });

export const state = reactive({ ready: false, proposals: [] });

export async function refresh() {
  const [account] = await wallet.requestAddresses();
  const read = (functionName, ...args) => node.readContract({ ...contract, functionName, args });
  const [chair, deadline, counted, enrolled, voted, events, block] = await Promise.all([
    read('chair'),
    read('deadline'),
    read('counted'),
    read('enrolled', account),
    read('voted', account),
    node.getContractEvents({ ...contract, eventName: 'Proposed', fromBlock: 0n }),
    node.getBlock(),
  ]);
  Object.assign(state, {
    ready: true,
    account,
    isChair: chair === account,
    mayVote: enrolled && !voted,
    phase: counted ? 'counted' : deadline === 0n ? 'proposing' : block.timestamp < deadline ? 'voting' : 'over',
    proposals: events.map(({ args }) => args),
  });
}

export async function send(functionName, ...args) {
  await wallet.switchChain({ id: sepolia.id });
  const hash = await wallet.writeContract({ ...contract, account: state.account, functionName, args });
  await node.waitForTransactionReceipt({ hash });
  await refresh();
}
