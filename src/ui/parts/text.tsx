import { createContext, type VNode } from 'preact'
import { useContext } from 'preact/hooks'
import { marksIn } from '../../store/search/passage.ts'
import type { QueryTerm } from '../../store/search/terms.ts'
import { useOpen, useUi } from '../context.ts'
import { Button, Go } from './basics.tsx'

/** Stored text only ever becomes text nodes. Only the agent's prose is read as Markdown, and no link in it is followed. */

export const Sought = createContext<QueryTerm[]>([])

export function Marked({ text }: { text: string }): VNode {
  const terms = useContext(Sought)
  const marks = terms.length > 0 ? marksIn(text, terms) : []
  const parts = marks.flatMap(({ from, to }, i) => [
    text.slice(marks[i - 1]?.to ?? 0, from),
    <mark>{text.slice(from, to)}</mark>,
  ])
  return <>{[...parts, text.slice(marks.at(-1)?.to ?? 0)]}</>
}

/** A line of prose with its `code` and **bold** parts set off. The stars of a glob or a power mark nothing. */
function Inline({ text }: { text: string }): VNode {
  const parts = text.split(/(`[^`\n]+`|(?<![\w/*])\*\*(?![\s/])[^*\n]+(?<![\s/])\*\*(?![/*]))/).map((part, i) => {
    if (i % 2 === 0) return <Marked text={part} />
    return part[0] === '`' ? (
      <code>
        <Marked text={part.slice(1, -1)} />
      </code>
    ) : (
      <b>
        <Inline text={part.slice(2, -2)} />
      </b>
    )
  })
  return <>{parts}</>
}

/** A message run into one line, without the marks of its headings and tables. */
export function Gist({ text }: { text: string }): VNode {
  return <Inline text={text.replace(/(?<=^|\s)(?:#{2,6}|\|(?:[:-]+\|)*|```\w*)(?=\s|$)/g, '')} />
}

/** A message, with its headings, tables and fenced code set off. */
export function Prose({ text }: { text: string }): VNode {
  const blocks = text.split(/^[ \t]*```.*\n?/m).flatMap((part, i) => {
    if (i % 2 === 1) return [<Code text={part.trimEnd()} />]
    return part
      .split(/\n\s*\n|^(#{1,6} .*)/m)
      .filter(block => block?.trim() && block.trim() !== '---')
      .map(paragraph)
  })
  return <div class="prose">{blocks}</div>
}

function paragraph(block: string): VNode {
  const text = block.replace(/^\n+/, '').trimEnd()
  const lines = text.split('\n')
  if (lines.length < 2 || !lines.every(line => line.startsWith('|'))) {
    return (
      <p class={/^#{1,6} /.test(text) ? 'title' : ''}>
        <Inline text={text.replace(/^#{1,6} /, '').replace(/^( *)[-*] /gm, '$1• ')} />
      </p>
    )
  }
  const rows = lines.filter(line => /[^\s|:-]/.test(line)).map(line => line.replace(/^\||\|$/g, '').split('|'))
  const cellOf = (cell: string): VNode => (
    <td>
      <Inline text={cell.trim()} />
    </td>
  )
  return (
    <table class="scrolling">
      {rows.map(cells => (
        <tr>{cells.map(cellOf)}</tr>
      ))}
    </table>
  )
}

export function Code({ text }: { text: string }): VNode {
  return (
    <pre class="code">
      <Marked text={text} />
    </pre>
  )
}

export function Unfold({ isOpen, toggle }: { isOpen: boolean; toggle(): void }): VNode {
  return <Button label={useUi().t(isOpen ? 'less' : 'more')} class="quiet" aria-expanded={isOpen} onClick={toggle} />
}

interface FoldedProps {
  /** Tells it from the others on its page. */
  name: string
  text: string
  lines?: number
  children(shown: string): VNode
}

const SHORT = { lines: 14, characters: 1200 }

/** Shows the start of a long text, and the rest on request. */
export function Folded({ name, text, lines = SHORT.lines, children }: FoldedProps): VNode {
  const [isOpen, toggle] = useOpen(name)
  const all = text.split('\n')
  const most = (SHORT.characters * lines) / SHORT.lines
  if (all.length <= lines + 4 && text.length <= 1.3 * most) return children(text)
  const start = all.slice(0, lines).join('\n')
  return (
    <div class="folded">
      {children(isOpen ? text : start.length > most ? `${start.slice(0, most).toWellFormed()}…` : start)}
      <Unfold isOpen={isOpen} toggle={toggle} />
    </div>
  )
}

/** It leads to the tasks that changed it. The folder is dimmed, so that the name stands out. */
export function Path({ path }: { path: string }): VNode {
  const at = path.lastIndexOf('/') + 1
  return (
    <Go to={{ view: 'search', q: path }} class="path">
      <span class="soft">
        <Marked text={path.slice(0, at)} />
      </span>
      <Marked text={path.slice(at)} />
    </Go>
  )
}
