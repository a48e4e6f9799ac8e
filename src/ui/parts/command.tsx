import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useUi } from '../context.ts'

/** A command to copy. */
export function Command({ text }: { text: string }): VNode {
  const { t } = useUi()
  const [copied, setCopied] = useState('')
  async function copy({ currentTarget }: { currentTarget: HTMLElement }): Promise<void> {
    try {
      await navigator.clipboard.writeText(text)
      setCopied(text)
    } catch {
      // A page that may not write to the clipboard leaves the text selected.
      getSelection()?.selectAllChildren(currentTarget.previousSibling as Node)
    }
  }
  return (
    <span class="command">
      <code>{text}</code>
      <button type="button" onClick={copy} onBlur={() => setCopied('')} aria-live="polite">
        {copied === text ? t('Copied') : t('Copy')}
      </button>
    </span>
  )
}
