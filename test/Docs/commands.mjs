// Runs the commands that pages of the manual show.
//
//   commands.mjs SCRATCH PAGE...
//
// docs/development.md says how blocks are marked. Prints each failure.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const [scratch, ...pages] = process.argv.slice(2);

const BLOCK = /(^<!-- not run: .+ -->\n+)?^```(\w*) ?(\S*)\n([\s\S]*?)^```$/gm;
// These run this test, or are run by CI after it.
const OUTER = /^(\.\/dev|ctest|cmake --(build --)?preset) /;
// Each command of a pipeline must end with one of vetsc's results, or by SIGPIPE.
const JUDGE = '\nfor status in "$' + '{PIPESTATUS[@]}"; do case $status in 0|1|3|141) ;; *) exit $status;; esac; done';

/** @type {(language: string, body: string) => {command: string, shown: string[]}[]} */
function commandsOf(language, body) {
  const text = body.replaceAll('\\\n', '');
  if (language === 'sh')
    return text
      .split(/\n(?![\s})]|done|fi\b)/)
      .filter((command) => command.trim())
      .map((command) => ({ command, shown: [] }));
  if (language !== 'console') return [];
  return text
    .split(/^\$ /m)
    .slice(1)
    .map((entry) => entry.split('\n'))
    .map(([command, ...shown]) => ({ command, shown }));
}

/** @type {(folder: string, command: string, shown: string[]) => string | undefined} */
function faultOf(folder, command, shown) {
  const { status, stdout } = spawnSync('bash', ['-c', `exec 2>&1\n${command}${JUDGE}`], {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  const showsError = shown.some((line) => line.startsWith('error:'));
  if ((status !== 0 || /^error: /m.test(stdout)) && !showsError) return `status ${status}\n${stdout.slice(-1000)}`;
  const squeeze = (text) => text.trim().replace(/\s+/g, ' ');
  let rest = squeeze(stdout);
  for (const piece of shown.flatMap((line) => line.split('...')).map(squeeze)) {
    if (!rest.includes(piece)) return `no "${piece}" in\n${stdout.slice(0, 3000)}`;
    rest = rest.slice(rest.indexOf(piece) + piece.length);
  }
}

let count = 0;
for (const page of pages) {
  const folder = path.join(scratch, path.parse(page).name);
  fs.rmSync(folder, { recursive: true, force: true });
  fs.cpSync(path.join(root, 'examples'), path.join(folder, 'examples'), { recursive: true });
  for (const name of ['lib', 'node_modules', 'test']) fs.symlinkSync(path.join(root, name), path.join(folder, name));
  fs.symlinkSync(process.env.VETSC_BUILD, path.join(folder, 'build'));

  for (const [, notRun, language, file, body] of fs.readFileSync(page, 'utf8').matchAll(BLOCK)) {
    if (notRun) continue;
    if (file) fs.writeFileSync(path.join(folder, file), body);
    for (const { command, shown } of commandsOf(language, body).filter((entry) => !OUTER.test(entry.command))) {
      count += 1;
      const fault = faultOf(folder, command, shown);
      if (!fault) continue;
      console.error(`${page}: ${command}\n${fault}\n`);
      process.exitCode = 1;
    }
  }
}
console.log(`${count} commands`);
