import { lazy, Suspense, useContext, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { connect, loadLots, Session, watchWallets } from './auction.js';

const Lot = lazy(() => import('./Lot.jsx'));

function Link({ to, children }) {
  const { navigate } = useContext(Session);
  const follow = (event) => {
    event.preventDefault();
    navigate(to);
  };
  return (
    <a href={to} onClick={follow}>
      {children}
    </a>
  );
}

function SellDialog({ close }) {
  const { send } = useContext(Session);
  const [hours, setHours] = useState('');
  const [agreed, setAgreed] = useState(false);
  const submit = (event) => {
    event.preventDefault();
    send('createLot', Number(hours) * 3600).then(close);
  };
  return (
    <form role="dialog" onSubmit={submit}>
      <h2>New lot</h2>
      <button type="button" onClick={close}>
        Close
      </button>
      <label>
        Duration in hours
        <input type="number" min="24" max="168" value={hours} onChange={(event) => setHours(event.target.value)} />
      </label>
      <label>
        <input type="checkbox" checked={agreed} onChange={(event) => setAgreed(event.target.checked)} />I own the item
      </label>
      <button type="submit" disabled={!hours || !agreed}>
        Start auction
      </button>
    </form>
  );
}

function Lots() {
  const { lots } = useContext(Session);
  const [selling, setSelling] = useState(false);
  return (
    <>
      <h1>Lots</h1>
      <button type="button" onClick={() => setSelling(true)}>
        Sell something
      </button>
      {selling && <SellDialog close={() => setSelling(false)} />}
      {[...lots.keys()].map((id) => (
        <p key={id}>
          <Link to={`/lots/${id}`}>Lot {id}</Link>
        </p>
      ))}
    </>
  );
}

function Account() {
  const { auction, account, lots, send } = useContext(Session);
  const [credit, setCredit] = useState(0n);
  useEffect(() => {
    if (lots) auction.credit(account).then(setCredit);
  }, [auction, account, lots]);
  if (credit === 0n) return <p>You are owed nothing.</p>;
  return (
    <button type="button" onClick={() => send('withdraw')}>
      Withdraw refund
    </button>
  );
}

function House({ connection, disconnect }) {
  const [path, setPath] = useState(location.pathname);
  const [lots, setLots] = useState([]);
  useEffect(() => {
    loadLots(connection.auction).then(setLots);
  }, [connection]);
  const navigate = (to) => {
    history.pushState(null, '', to);
    setPath(to);
  };
  const send = async (name, ...values) => {
    await (await connection.auction[name](...values)).wait();
    setLots(await loadLots(connection.auction));
  };
  const id = path.match(/^\/lots\/(\d+)/)?.[1];
  return (
    <Session value={{ ...connection, lots, navigate, send }}>
      <nav>
        <Link to="/">Lots</Link> <Link to="/account">Account</Link>
        <button type="button" onClick={disconnect}>
          Disconnect
        </button>
      </nav>
      <Suspense>{id ? <Lot id={id} /> : path === '/account' ? <Account /> : <Lots />}</Suspense>
    </Session>
  );
}

function App() {
  const [wallet, setWallet] = useState(null);
  const [connection, setConnection] = useState(null);
  useEffect(() => watchWallets(setWallet), []);
  if (connection) return <House connection={connection} disconnect={() => setConnection(null)} />;
  if (!wallet) return <p>Please install a wallet.</p>;
  return (
    <button type="button" onClick={() => connect(wallet).then(setConnection)}>
      Connect {wallet.info.name}
    </button>
  );
}

createRoot(document.getElementById('root')).render(<App />);
