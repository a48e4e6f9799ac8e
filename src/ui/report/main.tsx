import { render, type VNode } from 'preact'
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks'
import { answersFrom } from '../../app/browse/questions.ts'
import type { Overview, Questions } from '../../app/browse/shapes.ts'
import type { Navigation } from '../address.ts'
import { App } from '../app.tsx'
import { UiContext } from '../context.ts'
import { Button } from '../parts/basics.tsx'
import type { Ask } from '../source.ts'
import { useStored } from '../stored.ts'
import { languageOf, wordsIn } from '../words/index.ts'
import { packedShelf } from './shelf.ts'

function useHistory(): Navigation {
  const now = (): { hash: string; depth: number } => ({ hash: location.hash, depth: history.state?.depth ?? 0 })
  const [place, setPlace] = useState(now)
  useEffect(() => addEventListener('popstate', () => setPlace(now())), [])
  return {
    ...place,
    go(to, how) {
      if (how?.replace || to === location.hash) history.replaceState(history.state, '', to)
      else history.pushState({ depth: place.depth + 1 }, '', to)
      setPlace(now())
    },
    back: () => history.back(),
  }
}

function Report({ ask }: { ask: Ask }): VNode {
  const [theme, setTheme] = useStored('localStorage', 'tmem.theme')
  const [tag, setTag] = useStored('localStorage', 'tmem.language', navigator.language)
  const t = useMemo(() => wordsIn(languageOf(tag)), [tag])
  const other = t.language === 'zh' ? 'en' : 'zh'
  const isDark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme
  }, [theme])
  const footer = ({ now, timeZone }: Overview): VNode => (
    <footer class="spread meta">
      <p>{t('written', { time: t.moment(now), timeZone })}</p>
      <p>{t('keys')}</p>
    </footer>
  )
  return (
    <UiContext.Provider value={{ ask, t, navigation: useHistory(), scope: `tmem ${location.pathname}` }}>
      <App footer={footer}>
        <Button label={other === 'en' ? 'English' : '中文'} lang={other} onClick={() => setTag(other)} />
        <Button label={t(isDark ? 'light' : 'dark')} onClick={() => setTheme(isDark ? 'light' : 'dark')} />
      </App>
    </UiContext.Provider>
  )
}

const answers = answersFrom(packedShelf())
const ask = (async (name: keyof Questions, fields: never) => answers[name](fields)) as Ask
// The browser would scroll before the page is there.
history.scrollRestoration = 'manual'
render(<Report ask={ask} />, document.getElementById('report') as HTMLElement)
ask('overview').then(({ repository }) => {
  document.title = `${repository} · tmem`
})
