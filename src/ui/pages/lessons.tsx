import type { VNode } from 'preact'
import type { Address, Place } from '../address.ts'
import { useAnswer, useUi } from '../context.ts'
import { Chip, Heading, Loaded, Paged } from '../parts/basics.tsx'
import { NoteForm, PinForm } from '../parts/forms.tsx'
import { Rows } from '../parts/rows.tsx'

const KINDS = ['way', 'setup', 'edit', 'path', 'rule', 'old', 'flaky', 'fact', 'note', 'pair', 'work'] as const
const STATES = ['active', 'ended', 'wrong'] as const

export function LessonsPage({ at }: { at: Place }): VNode {
  const { t, live } = useUi()
  const { kind, state, page } = at
  const chosen = KINDS.find(one => one === kind)
  return (
    <>
      <Heading about={t(chosen ? `about.${chosen}` : 'about.lessons')}>{t('page.lessons')}</Heading>
      {live && (
        <div class="buttons">
          <NoteForm />
          <PinForm />
        </div>
      )}
      <Loaded asked={useAnswer('lessons', { kind, state, page })}>
        {({ counts, ...list }) => {
          const chip = (change: Partial<Address>, isOn: boolean, label: string, count = 0): VNode => (
            <Chip key={label} to={{ ...at, ...change, page: 1 }} {...{ isOn, label, count }} />
          )
          const kinds = KINDS.filter(one => counts[one] || one === kind)
          return (
            <>
              <nav class="filters" aria-label={t('byKind')}>
                {chip({ kind: undefined }, !kind, t('allKinds'))}
                {kinds.map(one => chip({ kind: one }, one === kind, t(`kind.${one}`), counts[one]))}
              </nav>
              <nav class="filters" aria-label={t('byState')}>
                {STATES.map(one => chip({ state: one }, one === (state ?? 'active'), t(`state.${one}`), counts[one]))}
              </nav>
              <Paged page={list} none={t('noLessons')}>
                {rows => <Rows rows={rows} />}
              </Paged>
            </>
          )
        }}
      </Loaded>
    </>
  )
}
