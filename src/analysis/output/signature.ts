import { environmentFault } from './environment.ts'
import type { Draft } from './row.ts'
import type { ErrorSignature } from './types.ts'

const LIBRARY =
  /(?:^|[\\/])(?:node_modules|site-packages|dist-packages|\.cargo|\.rustup|pkg[\\/]mod|lib(?:64)?[\\/]python[\d.]+|Python\d+[\\/]Lib|go[\d.-]*[\\/]src[\\/](?:runtime|testing))[\\/]|^(?:<|\[|node:|bun:|internal\/|native$|\/usr\/(?:include|lib)\/|\/rustc\/)/

/** Messages that turn up in unrelated code with unrelated causes. */
const GENERIC_CATEGORY =
  /^(?:wrapper|(?:Syntax|Indentation|Tab|Recursion|Timeout)Error|KeyboardInterrupt|TS1\d{3}|parse)$/
const COMPARISON = /^(?:assert|expect|Expected (?:values|:)|\w+ differ\b)| [!=]==? | is not (?:true|false|None)$/
const STOCK_PHRASE =
  /^(?:(?:\w+ )?(?:division|divide) by zero|(?:\w+ )?index out of (?:range|bounds)|Maximum call stack|Segmentation fault|(?:runtime error: )?invalid memory address|runtime error: index|DID NOT RAISE$|Test timed out|test failed|syntax error|called `\w+::unwrap\(\)` on a `None`)/i

export function isLibrary(file: string): boolean {
  return LIBRARY.test(file)
}

export function signatureOf(tool: string, draft: Draft): ErrorSignature {
  const { category, message, symbol } = draft
  const fault = draft.nature || draft.weight === 'wrapper' ? undefined : environmentFault(category, draft.text)
  const nature = draft.nature ?? (fault ? 'environment' : 'code')
  const missing = draft.missing || fault?.missing
  const text = nature === 'style' ? '' : stable(draft.text)
  const name = missing && baseName(missing)
  const detail = name && !text.includes(name) ? `${text} (${name})` : text
  return {
    tool,
    category,
    message,
    key: detail ? `${category}: ${detail}` : category,
    files: [...new Set(draft.files)].filter(file => file && !isLibrary(file)),
    ...(symbol && { symbol }),
    ...(missing && { missing }),
    nature,
    distinctive: nature === 'code' ? isParticular(category, text) : nature !== 'style',
  }
}

function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path
}

function isParticular(category: string, text: string): boolean {
  if (GENERIC_CATEGORY.test(category) || STOCK_PHRASE.test(text) || COMPARISON.test(text)) return false
  const own = text.replace(/<\w+>/g, '')
  return (
    /['"`][A-Za-z_]\w/.test(own) || (own.match(/\p{L}{2,}/gu)?.length ?? 0) >= 3 || /[a-z](?:_[a-z]|[A-Z])/.test(own)
  )
}

/** The text without what varies between runs. It goes word by word, which keeps it linear. */
function stable(text: string): string {
  return text
    .replace(/[‘’]/g, "'")
    .replace(/[^\s'"`()[\]{}<>,;=]+/g, stableWord)
    .replace(/\s+/g, ' ')
    .replace(/<n> (?:ms|s|seconds?)\b/g, '<n>')
    .trim()
}

function stableWord(word: string): string {
  const [, body = '', stop = ''] = /^(.*?)([.:]?)$/.exec(word) ?? []
  if (/^(?:https?|wss?):\/\//.test(body)) return `<url>${stop}`
  if (isPath(body)) return `<path>${stop}`
  if (/^(?:0x[\da-f]+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=[a-f]*\d)[\da-f]{7,})$/i.test(body))
    return `<n>${stop}`
  if (/^[-+#:]*\d[\d.:/TZ+-]*(?:[mnµ]?s|m|%)?$/.test(body)) return `<n>${stop}`
  return body.replace(/(?::\d{1,6}){1,2}$/, ':<n>').replace(/@[\da-f]{6,16}$/, '@<n>') + stop
}

function isPath(word: string): boolean {
  if (/^(?:file:\/\/|[A-Za-z]:[\\/]|~?\/[^/]|\.\.?[\\/])/.test(word)) return true
  if (word.includes('://')) return false
  return /[\\/]/.test(word)
    ? /\.[A-Za-z]\w{0,5}(?::\d{1,6}){0,2}$/.test(word)
    : /\.[a-z]{1,5}(?::\d{1,6}){1,2}$/.test(word)
}
