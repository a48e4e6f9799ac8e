import type { VNode } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import type { Navigation } from '../address.ts'
import { App } from '../app.tsx'
import { UiContext, useAnswer, useUi } from '../context.ts'
import type { Parent } from '../parts/basics.tsx'
import type { Ask } from '../source.ts'
import { useStored } from '../stored.ts'
import type { Words } from '../words/index.ts'
import { hintName } from '../words/names.ts'
import type { ToolBlock } from './host.ts'
import { announceChange, openTab, useFreshness, useWantedPage } from './signals.ts'

/** What DSH's slots give to each of tmem's views. */
export interface Seat {
  sessionId: string
  askFor(sessionId: string): Ask
  t: Words
  isRunning: boolean
  block: ToolBlock | undefined
}

const MESSAGE_MS = 6000
const MOST_PAGES = 30

export function Tab(seat: Seat): VNode {
  const [stored, setStored] = useStored('sessionStorage', `tmem.pages.${seat.sessionId}`, '#/')
  const [message, setMessage] = useState({ text: '' })
  const pages = stored.split('\n')
  const hash = pages.at(-1) ?? ''
  const navigation: Navigation = {
    hash,
    go: (to, how) =>
      setStored([...(how?.replace || to === hash ? pages.slice(0, -1) : pages), to].slice(-MOST_PAGES).join('\n')),
    back: pages.length > 1 ? () => setStored(pages.slice(0, -1).join('\n')) : undefined,
  }
  useWantedPage(navigation.go)
  useEffect(() => {
    const timer = message.text ? setTimeout(() => setMessage({ text: '' }), MESSAGE_MS) : undefined
    return () => clearTimeout(timer)
  }, [message])
  return (
    <Live seat={seat} navigation={navigation} say={text => setMessage({ text })}>
      <div class="toast" role="status">
        {message.text && <p>{message.text}</p>}
      </div>
      <App />
    </Live>
  )
}

export function Dock(seat: Seat): VNode {
  return (
    <Live seat={seat}>
      <LatestHint />
    </Live>
  )
}

/** Without a `navigation` of its own, a link leads to the tab. */
function Live({
  seat,
  navigation,
  say,
  children,
}: Parent & { seat: Seat; navigation?: Navigation; say?(message: string): void }): VNode {
  const { sessionId, askFor, t, isRunning } = seat
  const ask = useMemo(() => askFor(sessionId), [sessionId])
  const { revision, pulse } = useFreshness(isRunning)
  function changed(message: string): void {
    say?.(message)
    announceChange()
  }
  navigation ??= { hash: '', go: hash => openTab(t, hash), back: undefined }
  return (
    <UiContext.Provider value={{ ask, t, navigation, revision, live: { pulse, changed } }}>
      {children}
    </UiContext.Provider>
  )
}

/** Silent where there is nothing to say, or no memory to ask. */
function LatestHint(): VNode | null {
  const { t, navigation } = useUi()
  const { hints = [], isOff = false } = useAnswer('sessionHints').value ?? {}
  const [latest] = hints
  if (!latest && !isOff) return null
  const titles = [...new Set(latest?.memories.map(({ title }) => title))].join(', ')
  const gist = titles || latest?.text?.replaceAll('`', '')
  return (
    <button type="button" class="dock" title={t('Open the Memory tab')} onClick={() => navigation.go('#/session')}>
      <b class="name">tmem</b>
      <span class="gist">
        {isOff || !latest ? t('Off in this repository') : [hintName(t, latest.kind), gist].filter(Boolean).join(' · ')}
      </span>
      {hints.length > 0 && <span class="count">{t('{n} hint|{n} hints', { n: hints.length })} ›</span>}
    </button>
  )
}
