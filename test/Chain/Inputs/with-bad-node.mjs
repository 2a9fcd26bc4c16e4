#!/usr/bin/env node
// Runs a command against a node on loopback that misbehaves.
//
//   with-bad-node.mjs FAULT COMMAND...      URL in the command stands for the node

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';

const [fault, ...command] = process.argv.slice(2);
let count = 0;
const server = http.createServer(async (request, response) => {
  const { method } = JSON.parse(Buffer.concat(await request.toArray()));
  const reply = (fields) => response.end(JSON.stringify({ jsonrpc: '2.0', id: 1, ...fields }));
  const answer = () => reply({ result: method === 'eth_getCode' ? '0x' : { number: '0x7', timestamp: '0x70' } });
  const refuse = (status) => response.writeHead(status).end('no');
  ({
    empty: answer,
    busy: () => (++count % 2 ? refuse(429) : answer()),
    limited: () => reply({ error: { code: -32005, message: 'too many requests' } }),
    forbidden: () => refuse(403),
    error: () => reply({ error: { code: -32000, message: `no plan for ${request.url}` } }),
    html: () => response.end('<html>Welcome</html>'),
    silent: () => {},
    hangup: () => request.socket.destroy(),
  })[fault]();
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const url = `http://127.0.0.1:${server.address().port}/v2/SECRETKEY`;
const [program, ...args] = command.map((word) => (word === 'URL' ? url : word));
const [status] = await once(spawn(program, args, { stdio: 'inherit' }), 'exit');
console.log(`status ${status}`);
process.exit(0);
