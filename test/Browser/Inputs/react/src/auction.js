import { BrowserProvider, Contract } from 'ethers';
import { createContext } from 'react';
import { abi } from '../../../../../examples/auction/build/contracts/Auction.json';

const ADDRESS = '0x5FbDB2315678afecb367f032d93F642f64180aa3';
const SEPOLIA = '0xaa36a7';

export const Session = createContext(null);

// Only wallets that announce themselves (EIP-6963) are offered.
export function watchWallets(found) {
  window.addEventListener('eip6963:announceProvider', ({ detail }) => found(detail));
  window.dispatchEvent(new Event('eip6963:requestProvider'));
}

export async function connect(wallet) {
  await wallet.provider.request({ method: 'wallet_switchEthereumChain', params: [{ chainId: SEPOLIA }] });
  const signer = await new BrowserProvider(wallet.provider, Number(SEPOLIA)).getSigner();
  return { account: signer.address, auction: new Contract(ADDRESS, abi, signer) };
}

export async function loadLots(auction) {
  const lots = [];
  for (;;) {
    const lot = await auction.lots(lots.length).catch(() => null);
    if (!lot) return lots;
    lots.push(lot);
  }
}
