/** The parts of DSH's web client that tmem uses. Nothing is imported from DSH, so one build serves every version. */

export interface HostReact {
  createElement(type: string, props: object): unknown
  useRef<Value>(first: Value): { current: Value }
  useLayoutEffect(effect: () => undefined | (() => void), inputs?: unknown[]): void
  useSyncExternalStore<Value>(subscribe: (listener: () => void) => () => void, read: () => Value): Value
}

export interface SlotProps {
  sessionId: string
  useSession?<Value>(
    pick: (session: { running?: boolean; nodes?: { kind: string; seq: number; outcome?: unknown }[] }) => Value,
  ): Value
  /** For a tool's card: the call while it runs, and then its result. */
  block?: ToolBlock
}

export interface ToolBlock {
  argsRaw?: string
  call?: { argsRaw: string } | null
  content?: { type: string; text?: string }[]
}

export interface Rpc {
  call(
    channel: string,
    endpoint: string,
    payload: unknown,
  ): Promise<{ ok: true; value: unknown } | { ok: false; error: { message: string } }>
}

export interface Locale {
  getSnapshot(): { active: string }
  subscribe(listener: () => void): () => void
}

export interface ClientContext {
  inject(services: string[], use: (ctx: ClientContext) => void): void
  slots: {
    /** Waits for the slot, which may never come. */
    inject(name: string, fill: () => unknown): void
    register(options: { name: string; [option: string]: unknown }, component: (props: SlotProps) => unknown): unknown
  }
  connection: { rpc?: Rpc }
  locale: Locale
}

declare global {
  interface Window {
    __ModuleLoader__: { load(module: { id: string; factory(require: (name: 'react') => HostReact): object }): void }
  }
}
