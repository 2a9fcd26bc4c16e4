// Makes the production build of an app in this folder: build.mjs APP OUTPUT

import path from 'node:path';
import { fileURLToPath } from 'node:url';
import vue from '@vitejs/plugin-vue';
import { build } from 'vite';

const [app, output] = process.argv.slice(2);
await build({
  root: fileURLToPath(new URL(app, import.meta.url)),
  configFile: false,
  logLevel: 'error',
  plugins: [vue()],
  esbuild: { jsx: 'automatic' },
  build: { outDir: path.resolve(output), emptyOutDir: true, reportCompressedSize: false },
});
