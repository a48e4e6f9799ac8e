import type { VNode } from 'preact'
import type { Overview } from '../../app/browse/shapes.ts'
import { useAnswer, useUi } from '../context.ts'
import { Go, Heading, Loaded, Part } from '../parts/basics.tsx'
import { Command } from '../parts/command.tsx'
import { Rows } from '../parts/rows.tsx'
import { sectionWords } from '../words/names.ts'

export function OverviewPage({ overview: { repository, sections } }: { overview: Overview }): VNode {
  const { t } = useUi()
  const filled = sections.filter(({ count }) => count > 0)
  const titles = new Map([
    ['facts', t('Commands that work here')],
    ['repairs', t('Repairs needed most often')],
    ['tasks', t('Latest tasks')],
  ])
  const highlights = useAnswer('highlights')
  return (
    <>
      <Heading
        about={filled.length > 0 ? t('What tmem has learned from the agent’s work in this repository.') : undefined}
      >
        {repository}
      </Heading>
      {filled.length === 0 && <GettingStarted />}
      <ul class="tiles">
        {filled.map(({ name, label, count }) => (
          <li>
            <Go to={{ view: name }} class="card tile">
              <span>
                <b>{t.number(count)}</b> {(count === 1 && sectionWords(t, name)?.one) || t.made(label)}
              </span>
              <small class="soft">{sectionWords(t, name)?.about}</small>
            </Go>
          </li>
        ))}
      </ul>
      <Loaded asked={highlights}>
        {lists =>
          lists
            .filter(({ items }) => items.length > 0)
            .map(({ section, items }) => {
              const total = sections.find(({ name }) => name === section)?.count ?? 0
              return (
                <Part
                  title={titles.get(section) ?? section}
                  aside={total > items.length && <Go to={{ view: section }}>{t('All {n}', { n: total })}</Go>}
                >
                  <Rows items={items} />
                </Part>
              )
            })
        }
      </Loaded>
    </>
  )
}

function GettingStarted(): VNode {
  const { t, live } = useUi()
  return (
    <div class="card stack">
      <h2>{t('Nothing learned yet')}</h2>
      <p>
        {t(
          'tmem watches the agent work in this repository, and learns as each turn ends: which commands work, what mended a failure, and what each task changed.',
        )}
      </p>
      <p class="soft">
        {live
          ? t('To learn from this repository’s past sessions too, run:')
          : t('To set it up and learn from past sessions, run:')}
      </p>
      <Command text={live ? 'tmem capture --all' : 'tmem init'} />
    </div>
  )
}
