import { parseEther } from 'ethers';
import { useContext, useState } from 'react';
import { Session } from './auction.js';

function Actions({ id, lot }) {
  const { account, send } = useContext(Session);
  const [amount, setAmount] = useState('');
  if (lot.closed) return <p>This lot is closed.</p>;
  if (Date.now() >= Number(lot.deadline) * 1000)
    return (
      <button type="button" onClick={() => send('finalize', id)}>
        End auction
      </button>
    );
  if (lot.seller === account)
    return (
      <button type="button" onClick={() => confirm('Really?') && send('cancel', id)}>
        Cancel auction
      </button>
    );
  return (
    <div>
      <input placeholder="Amount in ETH" value={amount} onChange={(event) => setAmount(event.target.value)} />
      <button type="button" onClick={() => send('bid', id, { value: parseEther(amount) })}>
        Place bid
      </button>
    </div>
  );
}

export default function Lot({ id }) {
  const lot = useContext(Session).lots[id];
  return (
    <section>
      <h1>Lot {id}</h1>
      {lot && <Actions id={id} lot={lot} />}
    </section>
  );
}
