import { environmentFault } from './environment.ts'
import { lastingPart, masked } from './mask.ts'
import type { RawError } from './row.ts'
import { namesCause } from './stock.ts'
import type { ErrorSignature } from './types.ts'

const LIBRARY =
  /(?:^|[\\/])(?:node_modules|site-packages|dist-packages|\.cargo|\.rustup|pkg[\\/]mod|lib(?:64)?[\\/]python[\d.]+|Python\d+[\\/]Lib|go[\d.-]*[\\/]src[\\/](?:runtime|testing))[\\/]|^(?:<|\[|node:|bun:|internal\/|native$|\/usr\/(?:include|lib)\/|\/rustc\/)/

export function isLibrary(file: string): boolean {
  return LIBRARY.test(file)
}

export function signatureOf(tool: string, raw: RawError): ErrorSignature {
  const { category, message, symbol, program } = raw
  const fault = raw.nature || raw.weight === 'wrapper' ? undefined : environmentFault(category, raw.text)
  const nature = raw.nature ?? (fault ? 'environment' : 'code')
  const missing = raw.missing || fault?.missing
  const name = missing && lastingPart(missing)
  const text = nature === 'style' ? '' : name && raw.text === missing ? name : masked(raw.text, !missing)
  const detail = name && !text.includes(name) ? `${text} (${name})` : text
  return {
    tool,
    category,
    message,
    key: detail ? `${category}: ${detail}` : category,
    files: [...new Set(raw.files)].filter(file => file && !isLibrary(file)),
    ...(symbol && { symbol }),
    ...(missing && { missing }),
    ...(program && { program }),
    nature,
    distinctive:
      raw.weight !== 'link' && (nature === 'code' ? namesCause(category, text) : nature !== 'style' && detail !== ''),
  }
}
