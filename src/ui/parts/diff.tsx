import type { VNode } from 'preact'

/** tmem's diffs start each file with `--- path`, and part its hunks with `@@`. */
export function Diff({ text, files = [] }: { text: string; files?: string[] | undefined }): VNode {
  const lines = text
    .trimEnd()
    .split('\n')
    .map(line => {
      // A removed SQL comment starts with three dashes too.
      const path = line.startsWith('--- ') ? line.slice(4) : ''
      if (files.includes(path) || /^\S*[./]\w\S*$/.test(path)) return <span class="file">{path}</span>
      if (line.startsWith('@@')) return <span class="soft">⋯</span>
      return <span class={line[0] === '+' ? 'added' : line[0] === '-' ? 'removed' : ''}>{line || ' '}</span>
    })
  return <pre class="diff">{lines}</pre>
}
