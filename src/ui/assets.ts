import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { Rolldown } from 'tsdown'
import manifest from '../../package.json' with { type: 'json' }

// The build runs this module, and ships only the strings that it exports.

/** A browser hashes the text after turning CRLF into LF, and the report's policy must name that hash. */
function styleOf(own: string): string {
  return ['base', 'layout', 'lists', 'content', own]
    .map(name => readFileSync(new URL(`./styles/${name}.css`, import.meta.url), 'utf8').replaceAll('\r\n', '\n'))
    .join('')
}

function bundled(entry: string, define: Record<string, string> = {}): Promise<Rolldown.OutputChunk> {
  return Rolldown.build({
    input: fileURLToPath(new URL(entry, import.meta.url)),
    transform: { define },
    output: { format: 'iife', minify: true },
    write: false,
  }).then(({ output }) => output[0])
}

const [report, tab] = await Promise.all([
  bundled('./report/main.tsx'),
  bundled('./tab/main.tsx', { STYLE: JSON.stringify(styleOf('tab')), PACKAGE: JSON.stringify(manifest.name) }),
])

/** In ASCII, as one Chinese character would double the memory that the whole report takes. */
export const SCRIPT: string = report.code.replace(
  /[\u0080-\uffff]/g,
  one => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`,
)
export const STYLE: string = styleOf('report')
/** The plugin's browser half, which DSH serves. */
export const CLIENT: string = tab.code
/** What went into both, for the licences. */
export const BROWSER_MODULES: string[] = [...report.moduleIds, ...tab.moduleIds]
