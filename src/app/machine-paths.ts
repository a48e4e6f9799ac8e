import { readdirSync } from 'node:fs'

const USUAL_ROOTS = ['home', 'Users', 'root', 'tmp', 'var', 'opt', 'usr', 'srv', 'mnt', 'private', 'Volumes']
const PATH = /(?<![\w.@)\]/-])(?:file:\/\/)?(?:~|\$HOME|[A-Za-z]:)?(?:[/\\]{1,2}[\p{L}\p{N}_.@+~-]+)+/gu

let roots: Set<string> | undefined

/** Each path on a disk gives way to its last name, and a home folder to `~`. A route such as `/api/cart` stays. */
export function withoutMachinePaths(text: string): string {
  return text.replace(PATH, (path, at: number) => {
    roots ??= new Set([...USUAL_ROOTS, ...readdirSync('/')])
    const [start, ...names] = path.replace(/^file:\/\//, '').split(/[/\\]+/)
    const isUrl = path.startsWith('//') && text[at - 1] === ':'
    const isOnDisk = !!start || path.startsWith('\\\\') || (!isUrl && names.length > 1 && roots.has(names[0] ?? ''))
    if (!isOnDisk || path === '/dev/null') return path
    return /^(?:home|Users)$/i.test(names.at(-2) ?? '') ? '~' : `…/${names.at(-1)}`
  })
}
