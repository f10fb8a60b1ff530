import { basename } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type UserConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import type { ViteUserConfig } from 'vitest/config';
import { createEpsgWktPlugin } from './src/geo/epsg-wkt-plugin.ts';
import { checkTranslations } from './src/i18n/check-translations.ts';

const WORKER_URL = '?worker&url';
const WORKER_ID_SUFFIX = '.worker-url';

/**
 * Builds each `?worker&url` import as an entry of the importer's own module graph, for the browser and for Node. Vite
 * would bundle each worker separately, which compiles, ships and caches the shared code once for every worker.
 */
const workerEntries: Plugin = {
  name: 'worker-entries',
  apply: 'build',
  enforce: 'pre',
  resolveId: {
    filter: { id: /\?worker&url$/ },
    async handler(source, importer) {
      const entry = await this.resolve(source.slice(0, -WORKER_URL.length), importer);
      return entry && `\0${entry.id}${WORKER_ID_SUFFIX}`;
    },
  },
  load: {
    filter: { id: /\.worker-url$/ },
    handler(id) {
      const entry = id.slice(1, -WORKER_ID_SUFFIX.length);
      const reference = this.emitFile({ type: 'chunk', id: entry, name: basename(entry, '.ts') });
      return `export default import.meta.ROLLUP_FILE_URL_${reference};`;
    },
  },
  // Vite would give Node a path from the site's root.
  resolveFileUrl: ({ moduleId, relativePath }) =>
    moduleId.endsWith(WORKER_ID_SUFFIX) ? `new URL('${relativePath}', import.meta.url).href` : null,
  // Vite's wrapper of `import()` reports a failure on `window`, which a worker lacks.
  transform: {
    filter: { id: /vite\/preload-helper/ },
    handler: (code) => code.replace('window.dispatchEvent', 'globalThis.dispatchEvent'),
  },
};

const commandLine: UserConfig = {
  plugins: [workerEntries, createEpsgWktPlugin()],
  publicDir: false,
  // Bundled because they consist of many modules, each of which Node would resolve and compile at every start.
  ssr: { noExternal: ['@zip.js/zip.js', 'clipper2-ts', 'commander', 'p-limit', 'proj4', 'rbush', 'saxes', 'zod'] },
  build: {
    ssr: true,
    target: 'node26',
    outDir: 'dist/cli',
    rolldownOptions: { input: { rooftrace: 'src/cli/main.ts' }, output: { chunkFileNames: '[name]-[hash].js' } },
  },
};

/** `connect-src` is open because an image may be at any address that the user gives. */
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  'connect-src http: https: blob:',
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
];

/** In the page, so that it holds on a host that sets no headers. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY.join('; ') },
      injectTo: 'head-prepend',
    },
  ],
};

const requireTranslations: Plugin = {
  name: 'require-translations',
  buildStart() {
    const { missing } = checkTranslations();
    if (missing.length > 0) this.error(`Missing from src/i18n/zh-CN:\n${missing.join('\n')}`);
  },
};

const ONNX_RUNTIME_WEBGPU = /ort-wasm.*asyncify.*\.wasm$/;

/** A new version takes over only when all tabs have closed, so no open one loses the code that it has yet to load. */
const offline = VitePWA({
  injectRegister: false,
  manifest: {
    name: 'Rooftrace',
    short_name: 'Rooftrace',
    description: 'Outline every building in a drone orthophoto, with nothing uploaded.',
    theme_color: '#1971c2',
    icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
  },
  workbox: {
    // The first visit's page is served from the cache as soon as that is filled, without a reload.
    clientsClaim: true,
    globPatterns: ['**/*.{html,js,css,svg,wasm,safetensors}'],
    // Few users need it, so it is kept from its first use.
    globIgnores: ['**/ort-wasm*asyncify*.wasm'],
    runtimeCaching: [
      {
        urlPattern: ONNX_RUNTIME_WEBGPU,
        handler: 'CacheFirst',
        options: { cacheName: 'onnx-runtime', expiration: { maxEntries: 1 } },
      },
    ],
    maximumFileSizeToCacheInBytes: 50e6,
    navigateFallback: null,
    ignoreURLParametersMatching: [/./],
  },
});

const app: UserConfig = {
  base: './',
  plugins: [workerEntries, react(), createEpsgWktPlugin(), requireTranslations, contentSecurityPolicy, offline],
  build: {
    target: 'es2025',
    outDir: 'dist/app',
    chunkSizeWarningLimit: 10_000,
    reportCompressedSize: false,
    modulePreload: {
      polyfill: false,
      // Preloading uses the DOM, so it is limited to chunks that no worker imports.
      resolveDependencies: (fileName, dependencies) => (/\/(index|main|Editor)-/.test(fileName) ? dependencies : []),
    },
  },
};

const unitTests: ViteUserConfig = {
  plugins: [createEpsgWktPlugin()],
  test: { include: ['src/**/*.test.ts'], testTimeout: 120_000 },
};

export default defineConfig(({ mode }) => ({ cli: commandLine, test: unitTests })[mode] ?? app);
