import type { VNode } from 'preact'
import type { Address } from '../address.ts'
import { useAnswer, useUi } from '../context.ts'
import { Empty, Heading, Loaded, Pager } from '../parts/basics.tsx'
import { NoteForm, PinForm } from '../parts/forms.tsx'
import { Hints, WrongList } from '../parts/hint.tsx'
import { Rows } from '../parts/rows.tsx'
import { sectionWords } from '../words/names.ts'
import { HintChart } from './hint-chart.tsx'

export function SectionPage({ at, label }: { at: Address; label: string }): VNode {
  const { t, live } = useUi()
  return (
    <>
      <Heading about={sectionWords(t, at.view)?.about}>{label}</Heading>
      {live && at.view === 'notes' && <NoteForm />}
      {live && at.view === 'facts' && <PinForm />}
      <Loaded asked={useAnswer('list', { section: at.view, page: at.page ?? 1 })}>
        {page => (
          <>
            {page.total > 0 ? (
              <Rows items={page.rows} showsPlaybook={at.view === 'playbooks'} />
            ) : (
              <Empty>{t('None yet.')}</Empty>
            )}
            <Pager of={page} at={at} />
          </>
        )}
      </Loaded>
    </>
  )
}

export function SessionPage(): VNode {
  const { t } = useUi()
  return (
    <>
      <Heading about={t('What tmem told the agent here, the newest first.')}>{t('This session')}</Heading>
      <Loaded asked={useAnswer('sessionHints')}>
        {({ hints }) =>
          hints.length > 0 ? (
            <Hints hints={hints} />
          ) : (
            <Empty>
              <b>{t('No hints in this session')}</b>
              <p>
                {t(
                  'tmem stays silent until a memory applies: a failure that it has seen before, an edit of a file that has partners, or a prompt that names earlier work.',
                )}
              </p>
            </Empty>
          )
        }
      </Loaded>
    </>
  )
}

export function HintsPage({ at }: { at: Address }): VNode {
  const { t } = useUi()
  return (
    <>
      <Heading about={sectionWords(t, 'hints')?.about}>{t('All hints')}</Heading>
      {at.page === 1 && <HintChart />}
      <Loaded asked={useAnswer('hints', { page: at.page ?? 1 })}>
        {page => (
          <>
            {page.total > 0 ? (
              <Hints hints={page.rows} />
            ) : (
              <Empty>{t('None yet. Hints are given in live DSH sessions, when a memory applies.')}</Empty>
            )}
            <Pager of={page} at={at} />
          </>
        )}
      </Loaded>
    </>
  )
}

export function WrongPage(): VNode {
  const { t } = useUi()
  return (
    <>
      <Heading about={sectionWords(t, 'wrong')?.about}>{t('Marked wrong')}</Heading>
      <Loaded asked={useAnswer('wrong')}>
        {links =>
          links.length > 0 ? (
            <WrongList memories={links.map(link => ({ ...link, isWrong: true }))} />
          ) : (
            <Empty>{t('Nothing is marked as wrong.')}</Empty>
          )
        }
      </Loaded>
    </>
  )
}
