import type { VNode } from 'preact'
import type { Seat } from './views.tsx'

/** Each result starts a line with its id in brackets. */
const START = /^\[([0-9a-f]{16})\] /m

/** A `tmem_search` call, drawn from the very text that the model got. */
export function SearchCard({ t, bus, block }: Seat): VNode {
  const answer = block?.content?.map(part => part.text ?? '').join('\n')
  const results = resultsIn(answer ?? '')
  const state =
    answer === undefined
      ? t('searching')
      : results.length > 0
        ? t('results', { n: results.length })
        : answer.startsWith('tmem_search:')
          ? t('role.repair')
          : t('noResults')
  return (
    <details class="tool">
      <summary>
        <b>{t('searched')}</b>
        <span class="gist">{soughtIn(block?.call?.argsRaw ?? block?.argsRaw ?? '')}</span>
        <span class="count">{state}</span>
      </summary>
      {results.length === 0 && answer && <p class="card">{answer}</p>}
      {results.length > 0 && (
        <ul class="rows">
          {results.map(({ id, day, title, said }) => (
            <li class="result">
              <button type="button" class="quiet" title={t('openTab')} onClick={() => bus.openTab(t, `#/item/${id}`)}>
                {title}
              </button>
              {day && <time class="soft">{day}</time>}
              <blockquote class="verbatim" title={t('wordForWord')}>
                {said}
              </blockquote>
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
    const [first = '', ...rest] = (parts[i + 1] ?? '').trimEnd().split('\n')
    const [, day = '', title = ''] = /^(?:(\d{4}-\d\d-\d\d) )?(.*)/.exec(first) ?? []
    return { id, day, title, said: rest.join('\n') }
  })
}
