import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  publicDir: false,
  build: {
    target: 'es2025',
    outDir: 'dist/network-timing',
    rolldownOptions: { input: 'e2e/benchmarks/network-timing.ts', output: { entryFileNames: 'timing.js' } },
  },
});
