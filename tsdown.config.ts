import { defineConfig } from 'tsdown'
import { licenses } from './scripts/licenses.ts'

export default defineConfig({
  entry: { tmem: 'src/cli/bin.ts', plugin: 'src/plugin/index.ts' },
  platform: 'node',
  target: 'node22',
  fixedExtension: false,
  dts: false,
  // Every library is a dev dependency, and is meant to be bundled.
  deps: { onlyBundle: false },
  // Chunks stay flat in dist/, one folder below package.json.
  outputOptions: { chunkFileNames: '[name]-[hash].js' },
  plugins: [licenses()],
  logLevel: 'warn',
})
