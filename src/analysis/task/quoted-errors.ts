import { readOutput } from '../output/read.ts'

/** An error's line, on a line of its own or in quotes within a sentence. */
const ERROR_LINE =
  /(?:^[ \t>]*|[`"“「])((?:[\w.]{0,60}(?:Error|Exception)(?: \[\w+\])?|error(?:\[\w+\]| TS\d+)?|panic|fatal|ERROR|错误)[:：].{10,300})/gm
const MOST_ERRORS = 3

/** The errors that a prompt quotes, where they name something particular. */
export function errorsQuotedIn(prompt: string): string[] {
  const lines = Array.from(prompt.matchAll(ERROR_LINE), ([quoted, line = '']) => {
    const closing = { '`': '`', '"': '"', '“': '”', '「': '」' }[quoted.charAt(0)]
    return closing ? (line.split(closing, 1)[0] ?? '') : line
  })
  return lines.slice(0, MOST_ERRORS).filter(line => readOutput(line).errors[0]?.distinctive)
}
