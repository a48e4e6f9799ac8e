import type { VNode } from 'preact'
import { Gist, Inline } from '../parts/text.tsx'
import { openTab } from './signals.ts'
import type { Seat } from './views.tsx'

/** Each result starts a line with its id in brackets. */
const START = /^\[([0-9a-f]{16})\] /m

/** A `tmem_search` call, drawn from the very text that the model got. */
export function SearchCard({ t, block }: Seat): VNode {
  const answer = block?.content?.map(part => part.text ?? '').join('\n')
  const results = resultsIn(answer ?? '')
  const state =
    answer === undefined
      ? t('Searching…')
      : results.length > 0
        ? t('{n} result|{n} results', { n: results.length })
        : answer.startsWith('tmem_search:')
          ? t('Failed')
          : t('No results')
  return (
    <details class="tool">
      <summary>
        <b>{t('Searched memory')}</b>
        <span class="gist">{soughtIn(block?.call?.argsRaw ?? block?.argsRaw ?? '')}</span>
        <span class="count">{state}</span>
      </summary>
      {results.length === 0 && answer && <p class="card">{t.made(answer)}</p>}
      {results.length > 0 && (
        <ul class="rows">
          {results.map(({ id, day, title, lines }) => (
            <li class="result">
              <button
                type="button"
                class="quiet"
                title={t('Open the Memory tab')}
                onClick={() => openTab(t, `#/item/${id}`)}
              >
                <Inline text={title} />
              </button>
              {day && <time class="soft">{day}</time>}
              <div class="said soft">
                {lines.map(line => (
                  <span>
                    <Gist text={t.made(line)} />
                  </span>
                ))}
              </div>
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

function resultsIn(answer: string): { id: string; day: string; title: string; lines: string[] }[] {
  const parts = answer.split(START).slice(1)
  return parts.flatMap((id, i) => {
    if (i % 2 === 1) return []
    const [first = '', ...rest] = (parts[i + 1] ?? '').trimEnd().split('\n')
    const [, day = '', title = ''] = /^(?:(\d{4}-\d\d-\d\d) )?(.*)/.exec(first) ?? []
    return { id, day, title, lines: rest.map(line => line.replace(/^- /, '')) }
  })
}
