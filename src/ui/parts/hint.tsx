import type { VNode } from 'preact'
import type { HintView } from '../../app/browse/shapes.ts'
import type { HintResult } from '../../store/telemetry.ts'
import { useOpen, useUi } from '../context.ts'
import { Badge, Button, Fields, ItemLink, Some, type Tone } from './basics.tsx'
import { Diff } from './diff.tsx'
import { MarkButton } from './weeding.tsx'

const MOST_LINKS = 6
const TONES: Partial<Record<HintResult, Tone>> = { green: 'good', cleared: 'good', adopted: 'good', 'in-vain': 'bad' }

export function Hints({ hints }: { hints: HintView[] }): VNode {
  return (
    <ol class="stack">
      {hints.map(hint => (
        <Hint key={hint.id} hint={hint} />
      ))}
    </ol>
  )
}

export function ResultBadge({ result, times }: { result: HintResult; times?: number }): VNode {
  const { t } = useUi()
  return <Badge tone={TONES[result] ?? 'plain'}>{t(`result.${result}`) + (times ? ` × ${t.number(times)}` : '')}</Badge>
}

function Hint({ hint: { id, kind, time, text, why, memories: all } }: { hint: HintView }): VNode {
  const { t, live } = useUi()
  const [isPicking, togglePicking] = useOpen(id)
  // A playbook is named by its first task and its last, and is one memory.
  const memories = (kind === 'recall' ? all.slice(0, 1) : all).filter(({ title, hasPage }) => title || hasPage)
  const wrong = memories.filter(memory => memory.isWrong)
  const results = [...new Set(all.flatMap(({ result }) => result ?? []))]
  const seen = results.filter(result => result !== 'unknown' || results.length === 1)
  const [only] = memories.length === 1 ? memories : []
  const links = memories.map(memory => <ItemLink link={memory} />)
  const isLinked = memories.some(({ hasPage }) => hasPage) && !isPicking
  return (
    <li class="card stack hint">
      <header class="spread">
        <h2>{t.named('hint', kind)}</h2>
        {wrong.length > 0 && (
          <Badge tone="bad">{t(wrong.length < memories.length ? 'partlyWrong' : 'state.wrong')}</Badge>
        )}
        <time class="meta">{t.moment(time)}</time>
      </header>
      {text === undefined ? <p class="soft">{t('textNotKept')}</p> : <Said text={text} />}
      <Fields
        rows={[
          [t('why'), why && t.said(why)],
          [t('followed'), seen.length > 0 && seen.map(result => [<ResultBadge result={result} />, ' '])],
          [t('from'), isLinked && <Some of={links} most={MOST_LINKS} />],
        ]}
      />
      {live && memories.length > 0 && (
        <footer>
          {only ? (
            <MarkButton ids={[only.id]} isWrong={only.isWrong} />
          ) : (
            <Button label={t(isPicking ? 'done' : 'markPart')} aria-expanded={isPicking} onClick={togglePicking} />
          )}
        </footer>
      )}
      {isPicking && (
        <ul class="rows">
          {memories.map(memory => (
            <li key={memory.id} class="spread">
              <ItemLink link={memory} />
              <MarkButton ids={[memory.id]} isWrong={memory.isWrong} />
            </li>
          ))}
        </ul>
      )}
    </li>
  )
}

/** A hint, word for word as the model read it. */
export function Said({ text }: { text: string }): VNode {
  const parts = text.split(/((?:^(?:[-+]|@@).*\n?)+)/m).map((part, i) => {
    // Lines that all start with a dash and one space are a list.
    if (i % 2 === 1 && /^(?!- \S)./m.test(part)) return <Diff text={part} />
    return part.split(/(`[^`\n]+`)/).map((piece, j) => (j % 2 === 1 ? <span class="mono">{piece}</span> : piece))
  })
  return <blockquote class="verbatim">{parts}</blockquote>
}
