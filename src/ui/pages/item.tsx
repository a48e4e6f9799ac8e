import type { VNode } from 'preact'
import type { Item, Link } from '../../app/browse/shapes.ts'
import { useAnswer, useUi } from '../context.ts'
import { Badge, Empty, Heading, ItemLink, Loaded, Meta, Part } from '../parts/basics.tsx'
import { Command } from '../parts/command.tsx'
import { Corrections } from '../parts/corrections.tsx'
import { Diff } from '../parts/diff.tsx'
import { Badges } from '../parts/rows.tsx'
import { Code, Folded, Inline, Path } from '../parts/text.tsx'
import { resultWords, sectionWords, statusWords } from '../words/names.ts'
import { TaskParts } from './task.tsx'

export function ItemPage({ id }: { id: string }): VNode {
  const { t } = useUi()
  return (
    <Loaded asked={useAnswer('item', { id })}>
      {item =>
        item ? (
          <Shown item={item} />
        ) : (
          <>
            <Heading>{t('Not found')}</Heading>
            <Empty>{t('No memory has this id. It may have been forgotten.')}</Empty>
          </>
        )
      }
    </Loaded>
  )
}

function Shown({ item }: { item: Item }): VNode {
  const { t, live } = useUi()
  const { id, section, time, sessionId, task, playbook } = item
  const results = Object.entries(resultWords(t)).flatMap(([result, [tone, words]]) => {
    const times = item.results[result as keyof Item['results']]
    return times ? [<Badge tone={tone}>{`${words} × ${t.number(times)}`}</Badge>] : []
  })
  const [tone, status, meaning] = playbook ? statusWords(t, playbook.status) : []
  return (
    <>
      <div class="heading">
        <Meta parts={[<b>{sectionWords(t, section)?.one ?? section}</b>, time > 0 && t.moment(time), task?.branch]} />
        <h1 tabIndex={-1} class={item.fact ? 'mono' : ''}>
          <Inline text={item.title || t('Untitled')} />
        </h1>
        <Badges item={item} />
      </div>
      {item.isStale && (
        <p class="notice">{t('A file or script that it names is gone from the working tree, so it is not told.')}</p>
      )}
      {live && <Corrections item={item} />}
      {task ? <TaskParts task={task} title={item.title} /> : <Details item={item} />}
      {playbook && (
        <Part title={t('As a playbook')} aside={<Badge tone={tone ?? 'plain'}>{status}</Badge>}>
          <p class="soft">{meaning}</p>
          {playbook.reasons.length > 0 && (
            <ul class="bullets">
              {playbook.reasons.map(reason => (
                <li>{t.made(reason)}</li>
              ))}
            </ul>
          )}
        </Part>
      )}
      {playbook && playbook.taskCount > 1 && (
        <Links title={t('The same work')} links={playbook.tasks} total={playbook.taskCount} />
      )}
      {results.length > 0 && (
        <Part title={t('When it was told')}>
          <p class="badges">{results}</p>
        </Part>
      )}
      <Links title={t('Learned in')} links={item.taughtBy} total={item.taskCount} />
      <Links title={t('What it taught')} links={task?.taught ?? []} />
      {!live && <Corrections item={item} />}
      <dl class="fields ids">
        <dt>{t('Id')}</dt>
        <dd class="mono">{id}</dd>
        {sessionId && (
          <>
            <dt>{t('Session')}</dt>
            <dd class="mono">{sessionId}</dd>
          </>
        )}
      </dl>
    </>
  )
}

/** All that a kind says of its memory. This is the whole view of a kind that has no richer one. */
function Details({ item: { details, files = [], fact } }: { item: Item }): VNode | null {
  const { t } = useUi()
  const rows: [string, VNode | string | false][] = fact
    ? [
        [t('Command'), <Command text={fact.command} />],
        [t('For'), t.made(fact.purpose)],
        [t('Folder'), fact.folder ? <Path path={fact.folder} /> : t('The repository’s root')],
        [t('Does not work'), fact.insteadOf.length > 0 && <Code text={fact.insteadOf.join('\n')} />],
        [t('Seen'), fact.sessions > 0 && t('worked in {n} session|worked in {n} sessions', { n: fact.sessions })],
      ]
    : details.map(({ label, text, as }) => [
        t.made(label),
        text !== '' &&
          (as ? (
            <Folded text={text} lines={40}>
              {shown => (as === 'diff' ? <Diff text={shown} files={files} /> : <Code text={shown} />)}
            </Folded>
          ) : (
            <Inline text={t.made(text)} />
          )),
      ])
  rows.push([
    t('Files'),
    files.length > 0 && (
      <div class="lines">
        {files.map(path => (
          <Path path={path} />
        ))}
      </div>
    ),
  ])
  const shown = rows.filter(([, value]) => value)
  return shown.length > 0 ? (
    <dl class="card fields">
      {shown.map(([label, value]) => (
        <>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </>
      ))}
    </dl>
  ) : null
}

function Links({ title, links, total = links.length }: { title: string; links: Link[]; total?: number }): VNode | null {
  const { t } = useUi()
  if (links.length === 0) return null
  const cut = total > links.length && (
    <span class="soft">{t('the newest {n} of {total}', { n: links.length, total })}</span>
  )
  return (
    <Part title={title} aside={cut}>
      <ul class="rows">
        {links.map(link => (
          <li class="choice">
            <ItemLink link={link} />
            <span class="soft">{sectionWords(t, link.section ?? '')?.one ?? link.section}</span>
          </li>
        ))}
      </ul>
    </Part>
  )
}
