import { useState } from 'preact/hooks'

/** A text that outlives a reload. Where the browser allows no storage, it lasts as long as the page. */
export function useStored(
  storage: 'localStorage' | 'sessionStorage',
  key: string,
  first: string,
): [string, (value: string) => void] {
  const [value, setValue] = useState(() => unlessRefused(() => window[storage].getItem(key)) ?? first)
  return [
    value,
    next => {
      setValue(next)
      unlessRefused(() => window[storage].setItem(key, next))
    },
  ]
}

function unlessRefused<Value>(use: () => Value): Value | undefined {
  try {
    return use()
  } catch {
    return undefined
  }
}
