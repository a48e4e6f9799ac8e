import type { VNode } from 'preact'
import { gistLineOf } from '../../analysis/task/title.ts'
import type { Item } from '../../app/browse/shapes.ts'
import { useUi } from '../context.ts'
import { sectionWords, statusWords } from '../words/names.ts'
import { Badge, Go, Meta } from './basics.tsx'
import { sizeOf } from './diff.tsx'
import { Gist, Inline, Marked } from './text.tsx'

const MOST_DETAILS = 2

interface RowProps {
  item: Item
  /** In a list of several kinds. */
  showsKind?: boolean
  showsPlaybook?: boolean
  passage?: string
}

export function Rows({ items, ...shown }: { items: Item[] } & Omit<RowProps, 'item'>): VNode {
  return (
    <ul class="rows">
      {items.map(item => (
        <Row key={item.id} item={item} {...shown} />
      ))}
    </ul>
  )
}

export function Row({ item, showsKind, showsPlaybook, passage }: RowProps): VNode {
  const { t } = useUi()
  const { id, section, task, fact, playbook } = item
  const details = item.details.filter(({ text }) => !item.title.includes(text)).slice(0, MOST_DETAILS)
  const isShown = details.some(({ text }) => passage?.includes(text))
  const gist = passage && !isShown ? passage : task && gistLineOf(task.conclusion).slice(0, 400)
  return (
    <li class="row">
      <div class="top">
        <Go to={{ view: 'item', id }} class={fact ? 'title mono' : 'title'}>
          <Inline text={item.title || t('Untitled')} />
        </Go>
        <Badges item={item} showsPlaybook={showsPlaybook} />
      </div>
      {gist && (
        <p class={passage ? 'gist passage' : 'gist'}>
          <Gist text={gist} />
        </p>
      )}
      {details.map(({ label, text, as }) => (
        <p class="detail">
          <span class="soft">{t.made(label)}</span>
          <span class={as ? 'value mono' : 'value'}>
            <Marked text={as === 'diff' ? sizeOf(text) : as ? text.slice(0, 200) : t.made(text)} />
          </span>
        </p>
      ))}
      <Meta
        parts={[
          showsKind && <b>{sectionWords(t, section)?.one ?? section}</b>,
          fact && t.made(fact.purpose),
          fact?.folder && t('in {folder}', { folder: fact.folder }),
          fact && fact.insteadOf.length > 0 && t('instead of {commands}', { commands: fact.insteadOf.join(', ') }),
          !!fact?.sessions && t('worked in {n} session|worked in {n} sessions', { n: fact.sessions }),
          task &&
            (task.changed.length > 0
              ? t('{n} file changed|{n} files changed', { n: task.changed.length })
              : t('no file changed')),
          !!task?.stepCount && t('{n} step|{n} steps', { n: task.stepCount }),
          playbook && playbook.taskCount > 1 && t('done {n} times', { n: playbook.taskCount }),
          !fact && item.taskCount > 1 && t('seen in {n} tasks', { n: item.taskCount }),
          item.time > 0 && t.day(item.time),
        ]}
      />
    </li>
  )
}

export function Badges({ item, showsPlaybook }: { item: Item; showsPlaybook?: boolean | undefined }): VNode {
  const { t } = useUi()
  const status = showsPlaybook && item.playbook && statusWords(t, item.playbook.status)
  return (
    <span class="badges">
      {item.isWrong && <Badge tone="bad">{t('Marked wrong')}</Badge>}
      {item.isStale && <Badge tone="warn">{t('No longer applies')}</Badge>}
      {item.fact?.pinned && <Badge>{t('Pinned')}</Badge>}
      {status ? (
        <Badge tone={status[0]}>{status[1]}</Badge>
      ) : (
        item.task?.verified && <Badge tone="good">{t('Checks passed')}</Badge>
      )}
    </span>
  )
}
