import type { VNode } from 'preact'
import { Button } from '../parts/basics.tsx'
import { Gist } from '../parts/text.tsx'
import type { Seat } from './views.tsx'

/** Each result starts a line with its id in brackets. The next line says most of it, after a label. */
const START = /^\[([0-9a-f]{16})\] /m

/** A `tmem_search` call, drawn from the very text that the model got. */
export function SearchCard({ t, bus, block }: Seat): VNode {
  const answer = block?.content?.map(part => part.text ?? '').join('\n')
  const results = resultsIn(answer ?? '')
  const hasFailed = answer?.startsWith('tmem_search:')
  const state =
    answer === undefined
      ? t('searching')
      : results.length > 0
        ? t('results', { n: results.length })
        : t(hasFailed ? 'role.repair' : 'noResults')
  return (
    <details class="tool">
      <summary>
        <b>{t('searched')}</b>
        <span class="gist">{soughtIn(block?.call?.argsRaw ?? block?.argsRaw ?? '')}</span>
        <span class="count">{state}</span>
      </summary>
      {hasFailed && <p class="problem">{answer}</p>}
      {results.length > 0 && (
        <ul class="rows">
          {results.map(({ id, day, title, said }) => (
            <li class="lines result">
              <div class="spread">
                <Button
                  label={title}
                  class="quiet"
                  title={t('openTab')}
                  onClick={() => bus.openTab(t, `#/item/${id}`)}
                />
                {day && <time class="meta">{t.day(Date.parse(day))}</time>}
              </div>
              <p class="excerpt">
                <Gist text={said} />
              </p>
            </li>
          ))}
        </ul>
      )}
    </details>
  )
}

/** The arguments may still be coming in, or be no JSON at all. */
function soughtIn(args: string): string {
  try {
    const { query, file } = JSON.parse(args)
    return [query, file].filter(part => part && typeof part === 'string').join(' · ')
  } catch {
    return ''
  }
}

function resultsIn(answer: string): { id: string; day: string; title: string; said: string }[] {
  const parts = answer.split(START).slice(1)
  return parts.flatMap((id, i) => {
    if (i % 2 === 1) return []
    const [first = '', next = ''] = (parts[i + 1] ?? '').trimEnd().split('\n')
    const [, day = '', title = ''] = /^(?:(\d{4}-\d\d-\d\d) )?(.*)/.exec(first) ?? []
    return { id, day, title, said: /^- [^:]+: (.*)/.exec(next)?.[1] ?? '' }
  })
}
