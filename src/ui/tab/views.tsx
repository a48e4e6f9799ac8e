import type { VNode } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import type { Navigation } from '../address.ts'
import { App } from '../app.tsx'
import { type Outcome, UiContext, useAnswer, useUi } from '../context.ts'
import type { Parent } from '../parts/basics.tsx'
import { ActionButton } from '../parts/weeding.tsx'
import type { Ask } from '../source.ts'
import { useStored } from '../stored.ts'
import type { Words } from '../words/index.ts'
import type { ToolBlock } from './host.ts'
import { type Bus, useFreshness } from './signals.ts'

/** What DSH's slots give to each of tmem's views. */
export interface Seat {
  sessionId: string
  askFor(sessionId: string): Ask
  bus: Bus
  t: Words
  isRunning: boolean
  /** Another value after each slash command. */
  news: unknown
  block: ToolBlock | undefined
}

const MESSAGE_MS = 12_000
/** Of the hints of one step, the first kind here says most. */
const BY_USE = ['repair', 'known-failure', 'handoff', 'recall', 'note', 'cochange', 'facts', 'compacted-index']
const ONE_STEP_MS = 500

export function Tab(seat: Seat): VNode {
  const [stored, setStored] = useStored('sessionStorage', `tmem ${seat.sessionId} pages`, '#/')
  const [outcome, setOutcome] = useState<Outcome>()
  const pages = stored.split('\n')
  const hash = pages.at(-1) ?? ''
  const navigation: Navigation = {
    hash,
    depth: pages.length - 1,
    go: (to, how) => setStored([...(how?.replace || to === hash ? pages.slice(0, -1) : pages), to].join('\n')),
    back: () => setStored(pages.slice(0, -1).join('\n')),
  }
  useEffect(() => seat.bus.follow(navigation.go))
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), MESSAGE_MS)
    return () => clearTimeout(timer)
  }, [outcome])
  const toast = (
    <div class="floating toast" role="status">
      {outcome && (
        <div class="card buttons">
          {outcome.message}
          {outcome.undo && <ActionButton label={seat.t('undo')} work={outcome.undo} />}
        </div>
      )}
    </div>
  )
  return (
    <Live seat={seat} navigation={navigation} say={setOutcome}>
      <App toast={toast} />
    </Live>
  )
}

export function Dock(seat: Seat): VNode {
  return (
    <Live seat={seat} navigation={{ hash: '', depth: 0, go: hash => seat.bus.openTab(seat.t, hash), back() {} }}>
      <LatestHint />
    </Live>
  )
}

interface LiveProps extends Parent {
  seat: Seat
  navigation: Navigation
  say?(outcome: Outcome | undefined): void
}

function Live({ seat: { sessionId, askFor, bus, t, isRunning, news }, navigation, say, children }: LiveProps): VNode {
  const { revision, pulse } = useFreshness(bus, isRunning, news)
  const ask = useMemo(() => askFor(sessionId), [sessionId, revision])
  function changed(outcome?: Outcome): void {
    say?.(outcome)
    bus.announceChange()
  }
  const ui = { ask, t, navigation, scope: `tmem ${sessionId}`, live: { pulse, changed } }
  return <UiContext.Provider value={ui}>{children}</UiContext.Provider>
}

/** Silent where there is nothing to say, or no memory to ask. */
function LatestHint(): VNode | null {
  const { t, navigation } = useUi()
  const { hints = [], isOff = false } = useAnswer('sessionHints').value ?? {}
  const [best] = hints
    .filter(({ time }) => time >= (hints[0]?.time ?? 0) - ONE_STEP_MS)
    .reverse()
    .sort((a, b) => BY_USE.indexOf(a.kind) - BY_USE.indexOf(b.kind))
  if (!best && !isOff) return null
  const names = best?.kind === 'facts' ? best.text?.match(/`.*?`/g) : best?.memories.flatMap(({ title }) => title || [])
  const gist = [...new Set(names)].join(', ') || best?.text
  return (
    <button type="button" class="dock" title={t('openTab')} onClick={() => navigation.go('#/session')}>
      <b class="name">tmem</b>
      <span class="gist">
        {isOff || !best ? t('offHere') : [t.named('hint', best.kind), gist].filter(Boolean).join(' · ')}
      </span>
      {hints.length > 0 && <span class="count">{t('hints', { n: hints.length })} ›</span>}
    </button>
  )
}
