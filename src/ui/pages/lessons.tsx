import type { VNode } from 'preact'
import type { Address } from '../address.ts'
import { useAnswer, useUi } from '../context.ts'
import { Chip, Empty, Heading, Loaded, Pager } from '../parts/basics.tsx'
import { NoteForm, PinForm } from '../parts/forms.tsx'
import { Rows } from '../parts/rows.tsx'

const KINDS = ['way', 'setup', 'edit', 'path', 'rule', 'old', 'flaky', 'fact', 'note', 'pair', 'work'] as const
const STATES = ['active', 'ended', 'wrong'] as const

export function LessonsPage({ at }: { at: Address & { page: number } }): VNode {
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
        {({ counts, ...list }) => (
          <>
            <nav class="filters" aria-label={t('byKind')}>
              <Chip to={{ ...at, kind: undefined }} isOn={!kind} label={t('allKinds')} />
              {KINDS.filter(one => counts[one] || one === kind).map(one => (
                <Chip
                  key={one}
                  to={{ ...at, kind: one }}
                  isOn={one === kind}
                  label={t(`kind.${one}`)}
                  count={counts[one] ?? 0}
                />
              ))}
            </nav>
            <nav class="filters" aria-label={t('byState')}>
              {STATES.map(one => (
                <Chip
                  to={{ ...at, state: one }}
                  isOn={one === (state ?? 'active')}
                  label={t(`state.${one}`)}
                  count={counts[one] ?? 0}
                />
              ))}
            </nav>
            {list.total > 0 ? <Rows rows={list.rows} /> : <Empty>{t('noLessons')}</Empty>}
            <Pager of={list} at={at} />
          </>
        )}
      </Loaded>
    </>
  )
}
