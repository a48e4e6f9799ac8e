import { printable } from '../base/text.ts'
import type { Io, JsonOption } from './io.ts'

/** Prints data as JSON, or as the lines that `render` makes of it. */
export function show<Data>(io: Io, { json }: JsonOption, data: Data, render: (data: Data) => string[]): void {
  io.out(json ? JSON.stringify(data, null, 2) : printable(render(data).join('\n')))
}

/** Rows as aligned columns. The last column is not padded, so it may hold text of any width. */
export function columns(rows: string[][]): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map(row => row[column]?.length ?? 0))) ?? []
  return rows.map(row => row.map((cell, i) => (i < row.length - 1 ? cell.padEnd(widths[i] ?? 0) : cell)).join('  '))
}
