import { defineConfig } from 'tsdown'

export default defineConfig({
  entry: { tmem: 'src/cli/bin.ts', plugin: 'src/plugin/index.ts' },
  platform: 'node',
  target: 'node22',
  fixedExtension: false,
  dts: false,
})
