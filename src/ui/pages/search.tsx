import type { VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { termsOf } from '../../analysis/terms.ts'
import type { Results } from '../../app/browse/shapes.ts'
import { type QueryTerm, queryTermsOf } from '../../store/search/terms.ts'
import { useAnswer, useUi } from '../context.ts'
import { Empty, Go, Heading, Loaded, Part } from '../parts/basics.tsx'
import { Row, Rows } from '../parts/rows.tsx'
import { Sought } from '../parts/text.tsx'
import { PartnerGroups } from './partners.tsx'

const MOST_GROUPS = 3
/** More would push past work out of sight. */
const FIRST_LESSONS = 3
const NAMED_SHARE = 0.7

export function SearchPage({ text }: { text: string }): VNode {
  const { t } = useUi()
  const terms = useMemo(() => queryTermsOf(text, { size: 1, documentsWith: () => 1 }), [text])
  const isPath = /^\S*\w[./]\w\S*$/.test(text)
  return (
    <Sought.Provider value={terms}>
      <Heading>
        {t('Results for “{text}”', { text: text.length > 80 ? `${text.slice(0, 80).toWellFormed()}…` : text })}
      </Heading>
      {/^[0-9a-f]{16}$/.test(text) && <ById id={text} />}
      <Loaded asked={useAnswer('search', { text })}>{results => <Groups {...results} terms={terms} />}</Loaded>
      {isPath && <Partners text={text} />}
    </Sought.Provider>
  )
}

/** Lessons come first where one is named by the query, as by a pasted error. A question is answered by past work. */
function Groups({ lessons, tasks, terms }: Results & { terms: QueryTerm[] }): VNode {
  const { t } = useUi()
  if (lessons.hits.length + tasks.hits.length === 0) {
    return (
      <Empty>
        <b role="status">{t('No lesson or past work matches')}</b>
        <p>{t('Try fewer words, a file’s path or an error line.')}</p>
      </Empty>
    )
  }
  const named = new Set(termsOf(lessons.hits[0]?.item.title ?? ''))
  const areLessonsFirst = terms.filter(({ term }) => named.has(term)).length >= NAMED_SHARE * terms.length
  const first = areLessonsFirst && tasks.hits.length > 0 ? FIRST_LESSONS : lessons.hits.length
  const groups = [
    <Group key="lessons" title={t('Lessons')} of={lessons} first={first} />,
    <Group key="tasks" title={t('Past work')} of={tasks} first={tasks.hits.length} />,
  ]
  return <>{areLessonsFirst ? groups : groups.reverse()}</>
}

function Group({
  title,
  of: { hits, isCut },
  first,
}: {
  title: string
  of: Results['tasks']
  first: number
}): VNode | null {
  const { t } = useUi()
  const [showsAll, setShowsAll] = useState(false)
  if (hits.length === 0) return null
  const count = isCut
    ? t('the best {n}; more words narrow it down', { n: hits.length })
    : t('{n} result|{n} results', { n: hits.length })
  return (
    <Part
      title={title}
      aside={
        <span class="soft" role="status">
          {count}
        </span>
      }
    >
      <ul class="rows">
        {(showsAll ? hits : hits.slice(0, first)).map(({ item, passage }) => (
          <Row key={item.id} item={item} passage={passage} showsKind={!item.task} />
        ))}
      </ul>
      {hits.length > first && (
        <button type="button" class="quiet" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? t('Show less') : t('Show all')}
        </button>
      )}
    </Part>
  )
}

function ById({ id }: { id: string }): VNode | null {
  const { value } = useAnswer('item', { id })
  return value ? <Rows items={[value]} showsKind /> : null
}

function Partners({ text }: { text: string }): VNode | null {
  const { t } = useUi()
  const { value } = useAnswer('partners', { text, page: 1 })
  if (!value?.total) return null
  return (
    <Part
      title={t('Partner files')}
      aside={value.total > MOST_GROUPS && <Go to={{ view: 'partners', text }}>{t('All {n}', { n: value.total })}</Go>}
    >
      <PartnerGroups groups={value.rows.slice(0, MOST_GROUPS)} />
    </Part>
  )
}
