import { fileURLToPath } from 'node:url'
import { defineConfig, type Rolldown } from 'tsdown'
import { cheapBuiltins } from './scripts/builtins.ts'
import { licenses } from './scripts/licenses.ts'
import { LANGUAGES } from './src/symbols/languages.ts'
import { WASM_FOLDER } from './src/symbols/wasm.ts'
import { BROWSER_MODULES, CLIENT, SCRIPT, STYLE } from './src/ui/assets.ts'

const wasmFiles = ['tree-sitter.wasm', ...LANGUAGES.map(({ grammar }) => `tree-sitter-${grammar}.wasm`)]

/** In the bundle, the .wasm files lie in dist/wasm/ and not in node_modules/. */
const bundledWasm = {
  name: 'bundled-wasm',
  load: {
    filter: { id: /symbols[\\/]wasm\.ts$/ },
    handler: () => "export const WASM_FOLDER = new URL('./wasm/', import.meta.url)",
  },
}

/** The report's script and style, and the plugin's browser half, are built now, so that users need no bundler. */
const builtUi: Rolldown.Plugin = {
  name: 'built-ui',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'client.js', source: CLIENT })
  },
  load: {
    filter: { id: /ui[\\/]assets\.ts$/ },
    handler: () => `export const SCRIPT = ${JSON.stringify(SCRIPT)}, STYLE = ${JSON.stringify(STYLE)}`,
  },
}

export default defineConfig({
  entry: {
    tmem: 'src/cli/bin.ts',
    plugin: 'src/plugin/index.ts',
    worker: 'src/plugin/worker.ts',
    learner: 'src/app/learner.ts',
  },
  platform: 'node',
  target: 'node22',
  fixedExtension: false,
  dts: false,
  // Every library is a dev dependency, and is meant to be bundled.
  deps: { onlyBundle: false },
  // Chunks stay flat in dist/, one folder below package.json.
  outputOptions: { chunkFileNames: '[name]-[hash].js' },
  // tree-sitter's loader is CommonJS, and asks for its own path.
  define: { __filename: 'import.meta.filename' },
  // It also holds an `eval` that no grammar uses.
  checks: { eval: false },
  copy: ({ outDir }) => [
    { from: wasmFiles.map(file => fileURLToPath(new URL(file, WASM_FOLDER))), to: `${outDir}/wasm` },
  ],
  plugins: [bundledWasm, cheapBuiltins, builtUi, licenses(BROWSER_MODULES)],
  logLevel: 'warn',
})
