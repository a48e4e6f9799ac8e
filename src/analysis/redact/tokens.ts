import { REDACTED } from './marker.ts'

/** The start of a word, which may follow an escaped line break. */
const START = String.raw`(?:(?<![\w-])|(?<=\\[nrt])|(?<=^-))`

/** Tokens that their own shape gives away, whole or cut short. */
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
/** Without `START` the search is several times faster, so that comes first. */
const ANY_SHAPE = new RegExp(SHAPES.map(shape => shape.source).join('|'))
const SHAPED = new RegExp(`${START}(?:${ANY_SHAPE.source})`, 'gm')

export function redactTokens(text: string): string {
  return ANY_SHAPE.test(text) ? text.replace(SHAPED, REDACTED) : text
}
