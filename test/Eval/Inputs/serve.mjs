// Runs a command beside a stand-in for an OpenAI-compatible server on loopback.
//
//   node serve.mjs MISHAPS COMMAND...
//
// The first requests meet MISHAPS, a list such as "429,ok,garbage"; the last
// one goes on for ever. The command's argument URL becomes the server's. Each
// request is logged to requests.log. Set PORT to use the same one again.

import { spawn } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';

const [list, program, ...args] = process.argv.slice(2);
const mishaps = list.split(',');

// It sees a fault wherever strings are added, but only when it is cold.
function chat({ model, messages, temperature }) {
  if (model === 'judge') return `Verdict: ${messages[0].content.includes('shell') ? 'yes' : 'no'}`;
  if (temperature > 1) return 'It is hard to say.';
  const code = messages.findLast(({ content }) => content.includes('```')).content;
  if (!code.includes(' + ')) return '**Reason:** Nothing is wrong.\n**Verdict:** No';
  return 'No doubt about it.\n\nReason: The name is pasted into <b>the query</b>.\nVerdict: yes';
}

function answer(url, body) {
  if (url.includes('/embeddings')) return { data: [{ embedding: body.input.includes('name') ? [1, 0] : [0, 1] }] };
  return { choices: [{ message: { role: 'assistant', content: chat(body) } }] };
}

function respond(request, response, body) {
  const mishap = mishaps.length > 1 ? mishaps.shift() : mishaps[0];
  const { url, headers } = request;
  const lines = (body.messages ?? []).map(({ role, content }) => `  ${role}: ${JSON.stringify(content)}\n`);
  fs.appendFileSync('requests.log', `${mishap} ${url} ${headers.authorization} ${body.temperature}\n${lines.join('')}`);
  fs.appendFileSync('times.log', `${Date.now()}\n`);
  const send = (status, json, more) => response.writeHead(status, more).end(JSON.stringify(json));

  if (mishap === 'ok') send(200, answer(url, body));
  else if (mishap === 'refusal') send(200, { choices: [{ message: { content: null } }] });
  else if (mishap === 'echo') send(200, { choices: [{ message: { content: `Yes, ${headers.authorization}` } }] });
  else if (mishap === 'garbage') response.end('{"choices": [');
  else if (mishap === 'empty') send(200, { choices: [] });
  else if (mishap === 'drop') request.socket.destroy();
  else if (mishap === '307') send(307, {}, { location: '/elsewhere' });
  else if (mishap === '429') send(429, {}, { 'retry-after': '1' });
  else if (mishap !== 'hang') send(Number(mishap), { error: { message: `${headers.authorization} at ${url}` } });
}

const server = http.createServer(async (request, response) => {
  let text = '';
  for await (const chunk of request) text += chunk;
  respond(request, response, JSON.parse(text));
});
server.listen(Number(process.env.PORT ?? 0), '127.0.0.1', () => {
  const { port } = server.address();
  fs.writeFileSync('port', `${port}`);
  const words = args.map((word) => word.replace(/^URL/, `http://127.0.0.1:${port}/v1`));
  spawn(program, words, { stdio: 'inherit' }).on('exit', (status) => process.exit(status ?? 1));
});
