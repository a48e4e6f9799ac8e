// Builds dist/ when the package is packed or installed from Git. Plain JavaScript, as any Node may run it.
import { execSync } from 'node:child_process'
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs'
import { basename, join } from 'node:path'

// `npm install -g` hands its settings down, and would make every npm below it global too.
const env = { ...process.env, npm_config_global: 'false', npm_config_location: 'project', npm_config_dry_run: 'false' }
// Standard output belongs to `npm pack`, which prints the tarball's name there.
const run = command => execSync(command, { env, stdio: ['ignore', process.stderr, process.stderr] })

if (process.features.typescript) {
  if (!existsSync('node_modules/tsdown')) run('npm ci --include=dev --ignore-scripts')
  run('tsdown --log-level warn')
} else {
  run('sh dev build')
}
unlinkTemporaryClone()

/**
 * For a global install from Git, npm first links its temporary clone into the global folder, then unpacks the
 * package through that link, and then deletes the clone. A real folder in the link's place keeps the files.
 */
function unlinkTemporaryClone() {
  const { npm_config_global_prefix: prefix, npm_package_name: name, _PACOTE_NO_PREPARE_: isFirstPass } = process.env
  if (!prefix || !name || isFirstPass || !basename(process.cwd()).startsWith('git-clone')) return
  const link = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name)
  if (!existsSync(link) || realpathSync(link) !== realpathSync('.')) return
  unlinkSync(link)
  mkdirSync(link)
}
