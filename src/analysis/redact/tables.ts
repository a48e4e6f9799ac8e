/** A column of passwords, in a Markdown table, a database's answer or CSV. */
import { hide } from './marker.ts'
import { looksMadeUp } from './values.ts'

const WORD = '(?:password|secret|token|api key|密[码碼]|令牌)'
const HEADING = new RegExp(`[|,][ *]{0,40}${WORD}[ *]{0,40}(?:[|,]|$)`, 'im')
const NAME = new RegExp(String.raw`^[ *]*${WORD}[ *\r]*$`, 'i')

export function redactTables(text: string): string {
  if (!text.includes('\n') || !HEADING.test(text)) return text
  let table: { separator: string; width: number; column: number } | undefined
  const lines = text.split('\n').map(line => {
    if (/^[-+ ]+$/.test(line)) return line
    const cells = table ? line.split(table.separator) : []
    if (table && cells.length === table.width) {
      const hidden = cells[table.column]?.replace(/[^\s`]+/, value => (looksMadeUp(value) ? hide(value) : value))
      return cells.with(table.column, hidden ?? '').join(table.separator)
    }
    const separator = line.includes('|') ? '|' : ','
    const names = line.split(separator)
    const column = names.findIndex(name => NAME.test(name))
    // Code puts a space after its commas.
    table = column > 0 && !line.includes(', ') ? { separator, width: names.length, column } : undefined
    return line
  })
  return lines.join('\n')
}
