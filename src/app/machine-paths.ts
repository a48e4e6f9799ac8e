import { readdirSync } from 'node:fs'

const USUAL_ROOTS = ['home', 'Users', 'root', 'tmp', 'var', 'opt', 'usr', 'srv', 'mnt', 'private', 'Volumes']
const PATH = /(?<![\w.@)\]/-])(?:file:\/\/)?(?:~|\$HOME|[A-Za-z]:)?(?:[/\\]{1,2}[\p{L}\p{N}_.@+~-]+)+/gu

/** Each path on a disk gives way to its last name, and a home folder to `~`. A route such as `/api/cart` stays. */
export function withoutMachinePaths(text: string): string {
  return text.replace(PATH, (path, at: number) => {
    const [start, ...names] = path.replace(/^file:\/\//, '').split(/[/\\]+/)
    const isUrl = path.startsWith('//') && text[at - 1] === ':'
    const isUnderRoot = (): boolean => [...USUAL_ROOTS, ...readdirSync('/')].includes(names[0] ?? '')
    const isOnDisk = !!start || path.startsWith('\\\\') || (!isUrl && names.length > 1 && isUnderRoot())
    if (!isOnDisk || path === '/dev/null') return path
    return /^(?:home|Users)$/i.test(names.at(-2) ?? '') ? '~' : `…/${names.at(-1)}`
  })
}
