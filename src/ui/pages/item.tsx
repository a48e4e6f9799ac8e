import type { VNode } from 'preact'
import type { Item } from '../../app/browse/shapes.ts'
import type { HintResult } from '../../store/telemetry.ts'
import { useAnswer, useUi } from '../context.ts'
import { Empty, Fields, Heading, ItemLink, List, Loaded, Part } from '../parts/basics.tsx'
import { CostChart } from '../parts/chart.tsx'
import { Command } from '../parts/command.tsx'
import { ResultBadge } from '../parts/hint.tsx'
import { RowBody } from '../parts/rows.tsx'
import { Code, Folded } from '../parts/text.tsx'
import { TaskParts } from './task.tsx'

export function ItemPage({ id }: { id: string }): VNode {
  const { t } = useUi()
  const missing = [<Heading>{t('notFound')}</Heading>, <Empty>{t('noSuchId')}</Empty>]
  return <Loaded asked={useAnswer('item', { id })}>{item => (item ? <Shown {...item} /> : missing)}</Loaded>
}

function Shown({ row, summary, correction, isCut, description, playbook, related, results }: Item): VNode {
  const { t, live, navigation } = useUi()
  const isWork = 'branch' in row
  const sessionId = (summary ?? description)?.sessionId
  const output = description?.details.map(({ text }) => text).join('\n')
  const leave = (): void =>
    navigation.depth > 0 ? navigation.back() : navigation.go(isWork ? '#/tasks' : '#/lessons', { replace: true })
  return (
    <>
      <RowBody row={row} onGone={leave} />
      {isCut && <p class="notice">{t('cutInReport', { id: row.id })}</p>}
      <Related name="continues" related={related} />
      {summary && <TaskParts task={summary} correction={correction?.text} />}
      {output && (
        <Folded name="output" text={output} lines={40}>
          {shown => <Code text={shown} />}
        </Folded>
      )}
      {!isWork && <p class="soft">{t(row.state === 'ended' ? 'about.ended' : `about.${row.kind}`)}</p>}
      {!isWork && row.costs.length > 1 && (
        <CostChart points={row.costs.map(({ time, steps }) => ({ time, series: row.kind, amount: steps }))} />
      )}
      <List
        title={t('asPlaybook')}
        of={playbook ? [t(`code.${playbook.status}`), ...playbook.reasons.map(t.said)] : []}
      >
        {text => text}
      </List>
      <List title={t('whenTold')} look="buttons" of={Object.entries(results)}>
        {([result, times]) => <ResultBadge result={result as HintResult} times={times} />}
      </List>
      {(['sameWork', 'learnedIn', 'taught'] as const).map(name => (
        <Related name={name} related={related} />
      ))}
      {!live && <Commands row={row} />}
      <Fields
        rows={[
          [t('id'), <span class="mono">{row.id}</span>],
          [t('session'), sessionId && <span class="mono">{sessionId}</span>],
        ]}
      />
    </>
  )
}

function Related({ name, related }: Pick<Item, 'related'> & { name: keyof Item['related'] }): VNode | null {
  const { t } = useUi()
  const { links = [], total = 0 } = related[name] ?? {}
  const cut = total > links.length && t('newestOf', { n: links.length, total })
  return (
    <List title={t(`related.${name}`)} aside={cut} look="rows" of={links}>
      {link => <ItemLink link={link} />}
    </List>
  )
}

/** The report cannot change the memory, so it gives the commands that do. */
function Commands({ row }: Pick<Item, 'row'>): VNode {
  const { t } = useUi()
  const isWrong = row.state === 'wrong'
  return (
    <Part title={t('putRight')} aside={t('runInRepository')}>
      <Fields
        rows={[
          [t(isWrong ? 'unmark' : 'mark'), <Command text={`tmem wrong ${row.id}${isWrong ? ' --undo' : ''}`} />],
          [t('unpin'), 'fact' in row && row.fact?.isPinned && <Command text={`tmem fact unpin ${row.id}`} />],
          [t('forget'), <Command text={`tmem forget ${row.id}`} />],
        ]}
      />
    </Part>
  )
}
