import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { HintView } from '../../app/browse/shapes.ts'
import { useUi } from '../context.ts'
import { hintName, resultWords } from '../words/names.ts'
import { Badge, ItemLink } from './basics.tsx'
import { WrongButton } from './corrections.tsx'
import { Inline } from './text.tsx'

const MOST_LINKS = 6

export function Hints({ hints }: { hints: HintView[] }): VNode {
  return (
    <ol class="stack">
      {hints.map(hint => (
        <Hint key={hint.id} hint={hint} />
      ))}
    </ol>
  )
}

function Hint({ hint: { kind, time, text, why, memories: all } }: { hint: HintView }): VNode {
  const { t, live } = useUi()
  const [isPicking, setPicking] = useState(false)
  // A playbook is named by its first task and its last, and is one memory.
  const memories = kind === 'recall' ? all.slice(0, 1) : all
  const wrong = memories.filter(memory => memory.isWrong)
  const results = [...new Set(all.flatMap(({ result }) => (result && result !== 'unknown' ? [result] : [])))]
  const [only] = memories.length === 1 ? memories : []
  return (
    <li class="card hint">
      <header>
        <h2>{hintName(t, kind)}</h2>
        {wrong.length > 0 && (
          <Badge tone="bad">{wrong.length < memories.length ? t('Partly marked wrong') : t('Marked wrong')}</Badge>
        )}
        <time class="soft">{t.moment(time)}</time>
      </header>
      {text === undefined ? (
        <p class="soft">{t('Its text is not kept: a memory in it was forgotten, or an older tmem gave it.')}</p>
      ) : (
        <blockquote>
          <Said text={text} />
        </blockquote>
      )}
      <dl class="fields">
        {why && (
          <>
            <dt>{t('Why')}</dt>
            <dd>
              <Inline text={t.made(why)} />
            </dd>
          </>
        )}
        {all.some(({ result }) => result) && (
          <>
            <dt>{t('What followed')}</dt>
            <dd class="badges">
              {results
                .map(result => resultWords(t)[result])
                .map(([tone, words]) => (
                  <Badge tone={tone}>{words}</Badge>
                ))}
              {results.length === 0 && <span class="soft">{t('Nothing seen')}</span>}
            </dd>
          </>
        )}
        {memories.some(({ section }) => section) && !isPicking && (
          <>
            <dt>{t('From')}</dt>
            <dd class="links">
              {memories.slice(0, MOST_LINKS).map(memory => (
                <ItemLink link={memory} />
              ))}
              {memories.length > MOST_LINKS && (
                <span class="soft">{t('and {n} more', { n: memories.length - MOST_LINKS })}</span>
              )}
            </dd>
          </>
        )}
      </dl>
      {live && only && (
        <footer>
          <WrongButton ids={[only.id]} isWrong={only.isWrong} />
        </footer>
      )}
      {live && memories.length > 1 && (
        <footer>
          <button type="button" aria-expanded={isPicking} onClick={() => setPicking(!isPicking)}>
            {isPicking ? t('Done') : t('Mark a part as wrong…')}
          </button>
        </footer>
      )}
      {isPicking && <WrongList memories={memories} />}
    </li>
  )
}

export function WrongList({ memories }: { memories: HintView['memories'] }): VNode {
  const { live } = useUi()
  return (
    <ul class="rows">
      {memories.map(memory => (
        <li key={memory.id} class="choice">
          <ItemLink link={memory} />
          {live && <WrongButton ids={[memory.id]} isWrong={memory.isWrong} />}
        </li>
      ))}
    </ul>
  )
}

/** The hint as the model read it. Lines after a file's `--- path` are a diff, up to the next line of words. */
function Said({ text }: { text: string }): VNode {
  let isDiff = false
  const lines = text.split('\n').map((line, i, all) => {
    isDiff = /^\s*--- \S/.test(line) || (isDiff && /^(?:[-+ ]|@@|$)/.test(line))
    // A line that stands alone after a colon, and is no sentence, is the command that the hint gives.
    if (!isDiff && all[i - 1]?.endsWith(':') && /^[a-z./][^`]*[^.:]$/.test(line))
      return (
        <span>
          <code>{line}</code>
        </span>
      )
    if (!isDiff)
      return (
        <span>
          <Inline text={line} />
        </span>
      )
    return (
      <span
        class={`mono ${/^\s*--- /.test(line) ? 'soft' : line[0] === '+' ? 'added' : line[0] === '-' ? 'removed' : ''}`}
      >
        {line}
      </span>
    )
  })
  return <div class="said">{lines}</div>
}
