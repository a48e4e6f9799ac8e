import type { VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Lesson, Row } from '../../app/browse/shapes.ts'
import { type Outcome, useAction, useUi } from '../context.ts'
import { Button, Problem, Some } from './basics.tsx'

const MOST_NAMED = 5

/** The buttons that put one memory right, or several. `onDone` hears whether they were removed. */
export function Weeding({ rows, onDone }: { rows: Row[]; onDone?(isGone: boolean): void }): VNode {
  const { t, ask } = useUi()
  const [isAsking, setAsking] = useState(false)
  const idsOf = (some: Row[]): string[] => some.flatMap(row => ('parts' in row ? row.parts : row.id))
  const facts = rows.filter(row => row.kind === 'fact') as Lesson[]
  const unpinned = facts.filter(({ fact }) => !fact?.isPinned)
  const unmarked = rows.filter(({ state }) => state !== 'wrong')
  const stored = rows.filter(({ kind }) => kind !== 'pair')
  const toldWith = (message: string, withdrawn: number): Outcome => ({
    message: withdrawn > 0 ? `${message} ${t('tellTeam')}` : message,
  })
  async function pin(): Promise<Outcome> {
    const isPinned = unpinned.length > 0
    const { withdrawn } = await ask('pin', { ids: idsOf(isPinned ? unpinned : facts), isPinned })
    // With no session behind it, nothing is left of a pin that is taken back.
    onDone?.(!isPinned && facts.every(({ sessions }) => sessions === 0))
    return toldWith(t(isPinned ? 'nowPinned' : 'nowUnpinned'), withdrawn)
  }
  async function forget(): Promise<Outcome> {
    const { withdrawn } = await ask('forget', { ids: idsOf(stored) })
    setAsking(false)
    onDone?.(true)
    return toldWith(t('nowForgotten', { n: stored.length }), withdrawn)
  }
  return (
    <>
      {facts.length > 0 && <ActionButton label={t(unpinned.length > 0 ? 'pin' : 'unpin')} work={pin} />}
      <MarkButton
        ids={idsOf(unmarked.length > 0 ? unmarked : rows)}
        count={unmarked.length || rows.length}
        isWrong={unmarked.length === 0}
        onDone={() => onDone?.(false)}
      />
      {stored.length > 0 && <Button label={t('forgetAsk')} aria-haspopup="dialog" onClick={() => setAsking(true)} />}
      {isAsking && <ForgetDialog rows={stored} forget={forget} onClose={() => setAsking(false)} />}
    </>
  )
}

interface ForgetProps {
  rows: Row[]
  forget(): Promise<Outcome>
  onClose(): void
}

function ForgetDialog({ rows, forget, onClose }: ForgetProps): VNode {
  const { t } = useUi()
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => dialog.current?.showModal(), [])
  const question = t('forgetQuestion', { n: rows.length })
  return (
    <dialog ref={dialog} class="card stack" role="alertdialog" aria-label={question} onClose={onClose}>
      <h2>{question}</h2>
      <Some of={rows.map(({ title }) => title || t('untitled'))} most={MOST_NAMED} look="bullets" />
      <p class="soft">
        {t('forgetIsFinal')} {rows.some(row => 'branch' in row || row.kind === 'work') && t('forgetTakesLessons')}
      </p>
      <div class="buttons">
        <Button label={t('keep')} onClick={() => dialog.current?.close()} />
        <ActionButton label={t('forget')} tone="danger" work={forget} />
      </div>
    </dialog>
  )
}

interface MarkProps {
  ids: string[]
  /** How many rows they make. */
  count?: number
  isWrong: boolean
  onDone?(): void
}

export function MarkButton({ ids, count = 1, isWrong, onDone }: MarkProps): VNode {
  const { t, ask } = useUi()
  async function mark(isWrong: boolean): Promise<Outcome> {
    await ask('mark', { ids, isWrong })
    onDone?.()
    return { message: t(isWrong ? 'nowWrong' : 'nowRight', { n: count }), undo: () => mark(!isWrong) }
  }
  return <ActionButton label={t(isWrong ? 'unmark' : 'mark')} work={() => mark(!isWrong)} />
}

export function SwitchButton({ isOff }: { isOff: boolean }): VNode {
  const { t, ask } = useUi()
  const flip = () => ask('switch', { isOff: !isOff }).then(() => ({ message: t(isOff ? 'nowOn' : 'nowOff') }))
  const aria = { role: 'switch', 'aria-checked': !isOff, 'aria-label': t('switchLabel') }
  return <ActionButton label={t(isOff ? 'off' : 'on')} tone="switch" work={flip} {...aria} />
}

interface ActionProps {
  label: string
  work(): Promise<Outcome>
  tone?: string
}

export function ActionButton({ label, work, tone = '', ...aria }: ActionProps): VNode {
  const { run, isBusy, problem } = useAction()
  return (
    <>
      <Button label={label} class={tone} aria-disabled={isBusy} onClick={() => run(work)} {...aria} />
      <Problem of={problem} />
    </>
  )
}
