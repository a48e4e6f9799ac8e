import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useUi } from '../context.ts'
import { Button } from './basics.tsx'
import { Marked } from './text.tsx'

/** A command, or other text, to copy. The words that `against` lacks stand out. */
export function Command({ text, against }: { text: string; against?: string | undefined }): VNode {
  const { t } = useUi()
  const [copied, setCopied] = useState('')
  async function copy({ target }: Event): Promise<void> {
    try {
      await navigator.clipboard.writeText(text)
      setCopied(text)
    } catch {
      // A page that may not write to the clipboard leaves the text selected.
      getSelection()?.selectAllChildren((target as Node).previousSibling as Node)
    }
  }
  return (
    <span class="command">
      <code>
        {text
          .split(/(\s+)/)
          .map(word =>
            against && !against.split(/(\s+)/).includes(word) ? <b class="added">{word}</b> : <Marked text={word} />,
          )}
      </code>
      <Button
        label={copied === text ? t('copied') : t('copy')}
        onClick={copy}
        onBlur={() => setCopied('')}
        aria-live="polite"
      />
    </span>
  )
}
