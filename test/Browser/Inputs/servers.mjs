// Runs a command between two servers on loopback, then says what reached the
// second: servers.mjs FOLDER COMMAND...
//
// The first serves FOLDER, and redirects /redirect to the second. The second
// listens for HTTP and for UDP. In the command, @SITE and @OTHER stand for
// their origins; a page finds the second in FOLDER/other.js.

import { spawn } from 'node:child_process';
import dgram from 'node:dgram';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';

const [folder, program, ...values] = process.argv.slice(2);
const reached = new Set();

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${server.address().port}`;
}

const other = await listen(
  http
    .createServer((request, response) => {
      if (request.method !== 'OPTIONS') reached.add(request.url);
      response.writeHead(200, { 'Access-Control-Allow-Origin': '*', 'Access-Control-Allow-Headers': '*' }).end();
    })
    .on('connection', () => reached.add('tcp')),
);
const udp = dgram.createSocket('udp4').on('message', () => reached.add('udp'));
await once(udp.bind(0, '127.0.0.1'), 'listening');
fs.writeFileSync(path.join(folder, 'other.js'), `const other = '${other}', udp = '127.0.0.1:${udp.address().port}';`);

const site = await listen(
  http.createServer((request, response) => {
    if (request.url === '/redirect') return response.writeHead(302, { Location: `http://${other}/redirected` }).end();
    const file = path.join(folder, request.url === '/' ? 'index.html' : request.url);
    if (!fs.existsSync(file)) return response.writeHead(404).end();
    const type = { '.js': 'text/javascript', '.css': 'text/css' }[path.extname(file)] ?? 'text/html';
    response.writeHead(200, { 'Content-Type': type });
    response.end(fs.readFileSync(file));
  }),
);

const command = values.map((value) => value.replace('@SITE', `http://${site}`).replace('@OTHER', `http://${other}`));
const [status] = await once(spawn(program, command, { stdio: 'inherit' }), 'exit');
console.log(`status ${status}; reached: ${[...reached].sort().join(' ') || 'nothing'}.`);
process.exit();
