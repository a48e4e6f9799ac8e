import { readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename } from 'node:path'
import { baseName } from '../../analysis/paths.ts'

const USUAL_ROOTS = ['home', 'Users', 'root', 'tmp', 'var', 'opt', 'usr', 'srv', 'mnt', 'private', 'Volumes']
/** Account names that are also everyday words in code, and that name nobody. */
const IMPERSONAL = /^(?:root|user|admin|node|ubuntu|runner|app|dev|test|ci|www|git|home|shared|public)$/i
/** Fields that hold ids and repository paths, which Git shows anyway. */
const LEFT_ALONE = new Set([
  'id',
  'taskId',
  'sessionId',
  'callId',
  'trigger',
  'kind',
  'role',
  'op',
  'purpose',
  'path',
  'folder',
  'files',
  'stray',
  'content',
  'signature',
  'body',
])
const PATHS = /(?<![\w.@)\]*<-])(?<!\w\/)(?:file:\/\/)?(?:~|[A-Za-z]:)?(?:[/\\]{1,2}[\p{L}\p{N}_.@+~-]+)+/gu

/** An item as it may leave this machine: small, with no absolute path and no user name. */
export function scrubbed(item: unknown, knownNames: string[]): unknown {
  const text = JSON.stringify(item)
  const inHomePaths = Array.from(text.matchAll(/[/\\](?:home|Users)[/\\]+([\w.-]+)/g), ([, name = '']) => name)
  const names = [...knownNames, basename(homedir()), ...inHomePaths].filter(
    name => name.length > 2 && !IMPERSONAL.test(name),
  )
  const escaped = names.sort((a, b) => b.length - a.length).map(name => name.replace(/[^\p{L}\p{N}]/gu, '.'))
  const anyName =
    escaped.length > 0 ? new RegExp(`(?<![\\p{L}\\p{N}])(?:${escaped.join('|')})(?![\\p{L}\\p{N}])`, 'giu') : undefined
  const roots = new Set([...USUAL_ROOTS, ...readdirSync('/')])
  const withoutPath = (path: string): string => {
    const plain = path.replace(/^file:\/\//, '').replace(/\\+/g, '/')
    const isOnDisk =
      /^(?:~|[a-z]:)/i.test(plain) ||
      (path.includes('/') && roots.has(plain.split('/')[1] ?? '') && plain.lastIndexOf('/') > 0)
    return isOnDisk ? baseName(plain) : path
  }
  return JSON.parse(JSON.stringify(item), function (this: unknown, key, value) {
    if (typeof value !== 'string' || LEFT_ALONE.has(key)) return value
    const clean = value.replace(PATHS, withoutPath)
    return anyName ? clean.replace(anyName, '[user]') : clean
  })
}
