import { useState } from 'preact/hooks'

type Storage = 'localStorage' | 'sessionStorage'

/** A text that outlives a reload. Where the browser allows no storage, it lasts as long as its component. */
export function useStored(storage: Storage, key: string, first = ''): [string, (value: string) => void] {
  const [last, setLast] = useState<{ key: string; value: string }>()
  return [
    last?.key === key ? last.value : (read(storage, key) ?? first),
    value => {
      setLast({ key, value })
      write(storage, key, value)
    },
  ]
}

export function read(storage: Storage, key: string): string | undefined {
  return unlessRefused(() => window[storage].getItem(key) ?? undefined)
}

export function write(storage: Storage, key: string, value: string): void {
  unlessRefused(() => (value ? window[storage].setItem(key, value) : window[storage].removeItem(key)))
}

function unlessRefused<Value>(use: () => Value): Value | undefined {
  try {
    return use()
  } catch {
    return undefined
  }
}
