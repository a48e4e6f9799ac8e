/** Systems hand out ports from here up at random. */
const FIRST_RANDOM_PORT = 32768

const WORD = /[^\s'"`()[\]{}<>,;=，；（）：“”]+/g

/** They often hold spaces, which would split a path into words. */
const WINDOWS_FOLDERS = /\b[A-Za-z]:[\\/]{1,2}(?:[^\\/:'"<>|\n]{1,64}[\\/]{1,2}){1,16}/g

/** A number after one of these says which fault it is. */
const NAMES_A_NUMBER =
  /(?:\b(?:port|http|status|code|errno|error|signal|version|sqlstate|go|node|python|ruby|php|java)|[<>=~^]=|端口)[ :="'[]{0,3}$/i

/**
 * The text without what varies between runs of one fault. What tells two faults apart stays: hosts, ports, status
 * codes, versions and, with `keepsNames`, the last name of each path. It goes word by word, which keeps it linear.
 */
export function masked(text: string, keepsNames: boolean): string {
  return text
    .replace(/[‘’]/g, "'")
    .replace(/(:\/\/[^\s?:]{1,500}(?::\d+[^\s?:]{0,500})?)\?[^\s'"`)]*/g, '$1')
    .replace(WINDOWS_FOLDERS, folders => folders.replace(/[ ()]/g, '_'))
    .replace(WORD, (word: string, at: number, whole: string) => {
      const stop = /[.:]$/.test(word) ? word.slice(-1) : ''
      const body = stop ? word.slice(0, -1) : word
      return /[\d/\\]/.test(body) ? maskedWord(body, whole.slice(Math.max(0, at - 12), at), keepsNames) + stop : word
    })
    .replace(/\s+/g, ' ')
    .replace(/<n> (?:ms|s|seconds?)\b/g, '<n>')
    .trim()
}

/** What tells a missing path from others, in any clone and from any importer. Every folder may have an `index`. */
export function lastingPart(path: string): string {
  const names = path.split(/[\\/]/).filter(name => !/^\.{0,2}$/.test(name))
  if (!/^(?:[/~]|[A-Za-z]:[\\/]|file:)/.test(path)) return names.join('/') || path
  return names.slice(/^(?:index|main|__init__)\b/.test(lastName(path)) ? -2 : -1).join('/')
}

function lastName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path
}

function maskedWord(word: string, before: string, keepsNames: boolean): string {
  const [, scheme, host = ''] = /^((?!file)[a-z][a-z\d+]{1,20}:\/\/)(?:[^/@]*@)?([^/?#]+)/.exec(word) ?? []
  if (scheme) return scheme + (address(host) ?? host)
  if (isPath(word)) return keepsNames && hasLastingName(word) ? `<path>/${lastName(word)}` : '<path>'
  if (/^(?:0x[\da-f]+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=[a-f]*\d)[\da-f]{7,})$/i.test(word)) return '<n>'
  const isNamed =
    /^\d{1,5}(?:\.\d{1,3})?$/.test(word) && Number(word) < FIRST_RANDOM_PORT && NAMES_A_NUMBER.test(before)
  if (isNamed || /^\d{1,3}(?:\.\d{1,3}){2,3}$/.test(word)) return word
  return (
    address(word) ??
    (/^[-+#:]*\d[\d.:/TZ+-]*(?:[mnµ]?s|m|%)?$/.test(word)
      ? '<n>'
      : word.replace(/(?::\d{1,6}){1,2}$/, ':<n>').replace(/@[\da-f]{6,16}$/, '@<n>'))
  )
}

/** `host:port`, with one name for this machine. */
function address(word: string): string | undefined {
  const [, host, port] = /^(\d{1,3}(?:\.\d{1,3}){3}|::1?|[a-z][\w.-]{0,200}|):(\d{2,5})$/i.exec(word) ?? []
  if (host === undefined) return undefined
  const name = /^(?:127\.0\.0\.1|0\.0\.0\.0|::1?|)$/.test(host) ? 'localhost' : host
  return `${name}:${Number(port) < FIRST_RANDOM_PORT ? port : '<n>'}`
}

function isPath(word: string): boolean {
  if (/^(?:file:\/\/|[A-Za-z]:[\\/]|~?\/[^/]|\.\.?[\\/])/.test(word)) return true
  return /[\\/]/.test(word)
    ? /\.[A-Za-z]\w{0,5}(?::\d{1,6}){0,2}$/.test(word)
    : /\.(?!(?:com|org|net|io|dev|local|cn):)[a-z]{1,5}(?::\d{1,6}){1,2}$/.test(word)
}

/** Not a place in the code, a name made up for one run, or a folder such as a clone's own. */
function hasLastingName(path: string): boolean {
  return !/:\d+$|\d{4}|^tmp|[\da-f]{8}/.test(lastName(path)) && (lastName(path).includes('.') || path.startsWith('.'))
}
