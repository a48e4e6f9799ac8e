import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { termsOf } from '../../analysis/terms.ts'
import type { Hits, Results } from '../../app/browse/shapes.ts'
import { clip } from '../../base/clip.ts'
import { type QueryTerm, queryTermsOf } from '../../store/search/terms.ts'
import type { Address, Place } from '../address.ts'
import { useAnswer, useOpen, useUi } from '../context.ts'
import { Empty, Go, Heading, Loaded, Paged, Part } from '../parts/basics.tsx'
import { Rows } from '../parts/rows.tsx'
import { Sought, Unfold } from '../parts/text.tsx'
import { PartnerGroups } from './partners.tsx'

const MOST_GROUPS = 3
/** More would push past work out of sight. */
const FIRST_LESSONS = 3
const NAMED_SHARE = 0.7

export function SearchPage({ at, text }: { at: Place; text: string }): VNode {
  const { t } = useUi()
  const terms = useMemo(() => queryTermsOf(text, { size: 1, documentsWith: () => 1 }), [text])
  return (
    <>
      <Heading>{t('resultsFor', { text: clip(text, 80) })}</Heading>
      <Loaded asked={useAnswer('search', { text, page: at.page })}>
        {({ byId, path, lessons, work }) => (
          <>
            {byId.length > 0 && <Rows rows={byId} />}
            {path && <AboutPath {...path} at={at} />}
            <Sought.Provider value={terms}>{at.page === 1 && <Groups {...{ lessons, work, terms }} />}</Sought.Provider>
            {!path && byId.length + lessons.hits.length + work.hits.length === 0 && (
              <Empty>
                <b role="status">{t('noMatch')}</b>
                <p>{t('noMatchAdvice')}</p>
              </Empty>
            )}
          </>
        )}
      </Loaded>
    </>
  )
}

function AboutPath({ tasks, partners, at }: NonNullable<Results['path']> & { at: Address }): VNode {
  const { t } = useUi()
  const all = <Go to={{ view: 'partners', q: at.q }}>{t('allOf', { n: partners.length })}</Go>
  return (
    <>
      {tasks.total > 0 && (
        <Part title={t('changedIt')} aside={t('newestFirst', { n: tasks.total })}>
          <Paged page={tasks}>{rows => <Rows rows={rows} />}</Paged>
        </Part>
      )}
      {partners.length > 0 && (
        <Part title={t('page.partners')} aside={partners.length > MOST_GROUPS && all}>
          <PartnerGroups groups={partners.slice(0, MOST_GROUPS)} />
        </Part>
      )}
    </>
  )
}

/** Lessons come first where one is named by the query, as by a pasted error. A question is answered by past work. */
function Groups({ lessons, work, terms }: Pick<Results, 'lessons' | 'work'> & { terms: QueryTerm[] }): VNode {
  const best = lessons.hits[0]?.row
  const named = new Set(termsOf(`${best?.title ?? ''} ${best && 'error' in best ? best.error : ''}`))
  const areLessonsFirst = terms.filter(({ term }) => named.has(term)).length >= NAMED_SHARE * terms.length
  const first = areLessonsFirst && work.hits.length > 0 ? FIRST_LESSONS : lessons.hits.length
  const groups = [
    <Group key="lessons" name="page.lessons" of={lessons} first={first} />,
    <Group key="work" name="pastWork" of={work} first={work.hits.length} />,
  ]
  return <>{areLessonsFirst ? groups : groups.reverse()}</>
}

interface GroupProps {
  name: 'page.lessons' | 'pastWork'
  of: Hits
  /** How many show at first. */
  first: number
}

function Group({ name, of: { hits, isCut }, first }: GroupProps): VNode | null {
  const { t } = useUi()
  const [showsAll, toggle] = useOpen(name)
  if (hits.length === 0) return null
  const shown = showsAll ? hits : hits.slice(0, first)
  return (
    <Part title={t(name)} aside={<span role="status">{t(isCut ? 'bestOf' : 'results', { n: hits.length })}</span>}>
      <Rows rows={shown.map(({ row }) => row)} passages={shown.map(({ passage }) => passage)} />
      {hits.length > first && <Unfold isOpen={showsAll} toggle={toggle} />}
    </Part>
  )
}
