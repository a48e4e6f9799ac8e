import { render, type VNode } from 'preact'

import { languageOf, wordsIn } from '../words/index.ts'
import { channelOf } from './ask.ts'
import type { ClientContext, HostReact, SlotProps } from './host.ts'
import { SearchCard } from './search-card.tsx'
import { Bus } from './signals.ts'
import { Dock, type Seat, Tab } from './views.tsx'

/** The build fills these in. */
declare const PACKAGE: string
declare const STYLE: string

/** Where DSH lacks one of these services or slots, that part is left out and all else works. */
function fillSlots(react: HostReact, { slots, connection, locale }: ClientContext): void {
  const askFor = channelOf(connection.rpc)
  const bus = new Bus()
  const words = { en: wordsIn('en'), zh: wordsIn('zh') }
  const language = (): keyof typeof words => languageOf(locale.getSnapshot().active)
  const subscribe = (listener: () => void): (() => void) => locale.subscribe(listener)
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(STYLE)

  /** DSH's React draws one element. tmem draws in its shadow root, so that neither's styles reach the other. */
  function fill(name: string, options: object, View: (seat: Seat) => VNode | null): void {
    function Mount({ sessionId, useSession, block }: SlotProps): unknown {
      const element = react.useRef<HTMLElement | null>(null)
      const t = words[react.useSyncExternalStore(subscribe, language)]
      const isRunning = useSession?.(session => session.running) ?? false
      // A slash command starts no turn. Where DSH does not list those, any change of an idle session may be one.
      const news = useSession?.(session =>
        session.nodes
          ? session.nodes.findLast(node => node.kind === 'command' && node.outcome)?.seq
          : session.running || session,
      )
      react.useLayoutEffect(() => {
        const root = element.current?.shadowRoot ?? element.current?.attachShadow({ mode: 'open' })
        if (!root) return undefined
        root.adoptedStyleSheets = [sheet]
        return () => render(null, root)
      }, [])
      react.useLayoutEffect(() => {
        const root = element.current?.shadowRoot
        if (root) render(<View key={sessionId} {...{ sessionId, askFor, bus, t, isRunning, news, block }} />, root)
        return undefined
      }, [sessionId, t, isRunning, news, block])
      return react.createElement('div', { ref: element, 'data-tmem': name })
    }
    slots.inject(name, () => slots.register({ name, ...options }, Mount))
  }

  fill('conversation.view', { id: 'tmem', order: 20, label: () => words[language()]('memory') }, Tab)
  fill('conversation.composer.dock', { id: 'tmem', order: 20 }, Dock)
  fill('tool.call.toolview', { key: 'tmem_search' }, SearchCard)
}

window.__ModuleLoader__.load({
  id: PACKAGE,
  factory: fromHost => ({
    apply: (ctx: ClientContext) =>
      void ctx.inject(['slots', 'connection', 'locale'], own => fillSlots(fromHost('react'), own)),
  }),
})
