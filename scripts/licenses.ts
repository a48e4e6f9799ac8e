import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Rolldown } from 'tsdown'

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/

/** Writes the licence of every library in the bundle, and of those among `more`, the modules of other bundles. */
export function licenses(more: string[]): Rolldown.Plugin {
  return {
    name: 'licenses',
    generateBundle(_options, bundle) {
      const modules = Object.values(bundle).flatMap(file => (file.type === 'chunk' ? file.moduleIds : []))
      const folders = [...modules, ...more].flatMap(id => PACKAGE_FOLDER.exec(id) ?? [])
      const notices = [...new Set(folders.map(noticeOf))].sort()
      this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-LICENSES.txt', source: notices.join('\n\n') })
    },
  }
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const files = readdirSync(folder).filter(file => /^(licen[cs]e|copying|notice)/i.test(file))
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship with it`)
  const texts = files.map(file => readFileSync(join(folder, file), 'utf8').trim())
  return `===== ${name} ${version} (${license}) =====\n\n${texts.join('\n\n')}\n`
}
