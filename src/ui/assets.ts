import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { Rolldown } from 'tsdown'

// The build runs this module and ships only the two strings that it exports.

const { output } = await Rolldown.build({
  input: fileURLToPath(new URL('./client/main.ts', import.meta.url)),
  output: { format: 'iife', minify: true },
  write: false,
})

export const SCRIPT: string = output[0].code

// A browser hashes the text after turning CRLF into LF, and the page's policy must name that hash.
export const STYLE: string = ['page', 'cards', 'charts']
  .map(name => readFileSync(new URL(`./styles/${name}.css`, import.meta.url), 'utf8').replaceAll('\r\n', '\n'))
  .join('')
