import type { VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { Item } from '../../app/browse/shapes.ts'
import { hashOf } from '../address.ts'
import { useAction, useUi } from '../context.ts'
import { Part, Problem } from './basics.tsx'
import { Command } from './command.tsx'

/** The buttons with which a person puts a memory right, and in the report the commands that do the same. */

export function Corrections({ item }: { item: Item }): VNode {
  const { t, live } = useUi()
  const { id, fact, task, playbook } = item
  const canBeTold = item.section !== 'episodes' && (!task || playbook || item.isWrong)
  if (!live) {
    return (
      <Part title={t('Put it right')}>
        <p class="soft">{t('This page cannot change the memory. To remove this for good, run in the repository:')}</p>
        <Command text={`tmem forget ${id}`} />
        <Scope item={item} />
        {fact?.pinned && (
          <>
            <p class="soft">{t('To take only the pin back:')}</p>
            <Command text={`tmem fact unpin ${id}`} />
          </>
        )}
        {canBeTold && (
          <>
            <p class="soft">
              {item.isWrong ? t('To let it be told again:') : t('To keep it, but never have it told:')}
            </p>
            <Command text={`tmem wrong ${id}${item.isWrong ? ' --undo' : ''}`} />
          </>
        )}
      </Part>
    )
  }
  return (
    <div class="buttons">
      {fact && (fact.pinned ? <UnpinButton item={item} /> : <PinButton id={id} />)}
      {canBeTold && <WrongButton ids={item.toMark} isWrong={item.isWrong} />}
      <ForgetButton item={item} />
    </div>
  )
}

function ActionButton({ label, work, tone = '' }: { label: string; work(): Promise<string>; tone?: string }): VNode {
  const { run, isBusy, problem } = useAction()
  return (
    <>
      <button type="button" class={tone} aria-disabled={isBusy} onClick={() => run(work)}>
        {label}
      </button>
      <Problem text={problem} />
    </>
  )
}

export function WrongButton({ ids, isWrong }: { ids: string[]; isWrong: boolean }): VNode {
  const { t, ask } = useUi()
  async function mark(): Promise<string> {
    await ask('markWrong', { ids, isWrong: !isWrong })
    return isWrong ? t('It may be told again.') : t('Marked as wrong. It will not be told again.')
  }
  return <ActionButton label={isWrong ? t('Not wrong after all') : t('Mark as wrong')} work={mark} />
}

function PinButton({ id }: { id: string }): VNode {
  const { t, ask } = useUi()
  const pin = (): Promise<string> => ask('pinKnown', { id }).then(() => t('Pinned. New sessions are told it first.'))
  return <ActionButton label={t('Pin')} work={pin} />
}

function UnpinButton({ item }: { item: Item }): VNode {
  const { t, ask, navigation } = useUi()
  async function unpin(): Promise<string> {
    const { withdrawn } = await ask('unpin', { id: item.id })
    // With no session behind it, nothing of it is left to show.
    if (!item.fact?.sessions) navigation.go(hashOf({ view: item.section }), { replace: true })
    return withdrawn > 0 ? t('Unpinned. Commit .tmem/shared/ to tell your team.') : t('Unpinned.')
  }
  return <ActionButton label={t('Unpin')} work={unpin} />
}

export function SwitchButton({ isOff }: { isOff: boolean }): VNode {
  const { t, ask } = useUi()
  const { run, problem } = useAction()
  async function flip(): Promise<string> {
    await ask('switch', { isOff: !isOff })
    return isOff ? t('tmem is on in this repository.') : t('tmem is off in this repository.')
  }
  return (
    <>
      <button
        type="button"
        class="switch"
        role="switch"
        aria-checked={!isOff}
        aria-label={t('tmem in this repository')}
        onClick={() => run(flip)}
      >
        {isOff ? t('Off') : t('On')}
      </button>
      <Problem text={problem} />
    </>
  )
}

function ForgetButton({ item }: { item: Item }): VNode {
  const { t, ask, navigation } = useUi()
  const [isAsking, setAsking] = useState(false)
  const opener = useRef<HTMLButtonElement>(null)
  const keep = useRef<HTMLButtonElement>(null)
  useEffect(() => keep.current?.focus(), [isAsking])
  function close(): void {
    setAsking(false)
    opener.current?.focus()
  }
  async function forget(): Promise<string> {
    const { withdrawn } = await ask('forget', { id: item.id })
    navigation.go(hashOf({ view: item.section }), { replace: true })
    return withdrawn > 0 ? t('Forgotten. Commit .tmem/shared/ to tell your team.') : t('Forgotten.')
  }
  return (
    <>
      <button type="button" ref={opener} aria-expanded={isAsking} onClick={() => setAsking(!isAsking)}>
        {t('Forget…')}
      </button>
      {isAsking && (
        <div
          class="card confirm"
          role="alertdialog"
          aria-label={t('Forget this for good?')}
          onKeyDown={({ key }) => key === 'Escape' && close()}
        >
          <p>
            <b>{t('Forget this for good?')}</b> {t('It is not learned again, and this cannot be undone.')}
          </p>
          <Scope item={item} />
          <div class="buttons">
            <ActionButton label={t('Forget')} tone="danger" work={forget} />
            <button type="button" ref={keep} onClick={close}>
              {t('Keep it')}
            </button>
          </div>
        </div>
      )}
    </>
  )
}

function Scope({ item: { task, playbook } }: { item: Item }): VNode | null {
  const { t } = useUi()
  if (playbook && playbook.taskCount > 1)
    return (
      <p class="soft">{t('All {n} tasks of its playbook go, with all that they taught.', { n: playbook.taskCount })}</p>
    )
  return task ? <p class="soft">{t('All that this task taught goes with it.')}</p> : null
}
