import { REDACTED } from './marker.ts'

/** The start of a word, which may follow an escaped line break. */
const START = String.raw`(?:(?<![\w-])|(?<=\\[nrt])|(?<=^-))`

/** Tokens that their own shape gives away, whole or cut short. Each needs its start in `TOKEN_CUES`. */
const SHAPES = [
  /sk-(?:(?=[\w-]{0,64}[\dA-Z])[\w-]{16,}|[a-z]{20,})/,
  /[sr]k_(?:live|test)_\w{10,}/,
  /(?:gh[pousr]|github_pat)_[\w.-]{20,}/,
  /(?:npm|hf|gsk|whsec)_[A-Za-z\d]{24,}/,
  /(?:glpat-|pypi-Ag|xai-(?=\w{20})|ya29\.|GOCSPX-)[\w-]{16,}/,
  /(?:xox[a-z]|xapp)-[\w-]{10,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  /AIza[\w-]{30,}/,
  /eyJ(?<![\w-]{2}eyJ)[\w-]{8,}\.[\w-]{2,}(?:\.[\w-]*)?/,
]
const SHAPED = new RegExp(`${START}(?:${SHAPES.map(shape => shape.source).join('|')})`, 'gm')
export const TOKEN_CUES =
  `sk- k_live k_test ghp_ gho_ ghu_ ghs_ ghr_ _pat_ npm_ hf_ gsk_ whsec_ glpat- pypi- xai- ya29 gocspx xox
  xapp- akia asia aiza eyj`.split(/\s+/)

export function redactTokens(text: string): string {
  return text.replace(SHAPED, REDACTED)
}
