import { baseName, isOutside } from './paths.ts'

const WRITES_A_FILE =
  /\bopen\([^\n]{0,200}?['"](?:[wa]b?|r\+)['"]|\.write_text\(|inplace=True|writeFile(?:Sync)?\(|File\.write\(|\bsed -i/
const PATH_LITERAL = /(?<=['"`\s])[\w@./-]{1,200}\.[a-z]\w{0,9}(?=['"`])/g
const SCRATCH_NAME = /^(?:repro|debug|tmp|temp|scratch|try|poc)(?:duce|duction)?(?:[\d_./-]|$)/i
const SCRATCH_ENDING = /\.(?:bak|orig|rej|tmp|new|old|log|out|patch|diff)$/i
const BUILT =
  /(?:^|\/)(?:node_modules|dist|build|target|out|coverage|generated|__pycache__|\.(?!github\/)[^/]+(?=\/))(?:\/|$)|\.(?:pyc|lock|pid|db|sqlite3?|tsbuildinfo)$/
const SOURCE_ENDING = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|php|java|kt|swift|cs|c|cc|cpp|h|sh|vue|svelte|md)$/
const PROBE_NAME = /^(?:test|check|verify|inspect|fix|apply|patch|update|edit|modify|replace|run)(?:[\d_-]|$)/i
const GAVE_UP = /\bnot found\b|\bcould not\b|\bno (?:match|change)|\bfailed\b|\bfound:? false/i

/** Whether a file that a task made is, by its name and place, not meant to stay. `src/debug.ts` is a module like any. */
export function isScratchName(path: string): boolean {
  return (
    isOutside(path) ||
    SCRATCH_NAME.test(path) ||
    SCRATCH_ENDING.test(path) ||
    /^repro(?:duce)?[\d_.-]/.test(baseName(path))
  )
}

/** Whether a script that a task made and then ran is one for the moment. */
export function isScratchScript(path: string): boolean {
  return isScratchName(path) || SCRATCH_NAME.test(baseName(path)) || (!path.includes('/') && PROBE_NAME.test(path))
}

/** Whether deleting a path is, by its name, only tidying up. */
export function isLeftOver(path: string): boolean {
  return isScratchScript(path) || BUILT.test(path)
}

export function isSourceFile(path: string): boolean {
  return SOURCE_ENDING.test(path)
}

export function soundsAlarming(output: string): boolean {
  return /\bFAIL(?:ED|URE)?\b|\b[Ff]ailed\b|\b(?:Caught|Unexpected) (?:exception|error)/.test(output)
}

export function soundsPleased(output: string): boolean {
  return /\b(?:ok|pass(?:ed)?|success(?:ful)?)\b/i.test(output)
}

/** The files that a helper script names, if it writes any and did not say that it gave up. */
export function pathsWrittenBy(code: string, output: string): string[] {
  return WRITES_A_FILE.test(code) && !GAVE_UP.test(output) ? (code.match(PATH_LITERAL) ?? []) : []
}
