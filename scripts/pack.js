// npm warns of a `prepare` script in a tarball, although it never runs it there.
// So package.json is packed without its development fields, and put back afterwards.
import { copyFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'

const KEPT = '.cache/package.json.kept'

if (process.argv[2] === 'strip') {
  const { scripts, devDependencies, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'))
  mkdirSync('.cache', { recursive: true })
  copyFileSync('package.json', KEPT)
  writeFileSync('package.json', `${JSON.stringify(manifest, null, 2)}\n`)
} else {
  renameSync(KEPT, 'package.json')
}
