import { render, type VNode } from 'preact'
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks'
import type { Snapshot } from '../../app/browse/shapes.ts'
import type { Navigation } from '../address.ts'
import { App } from '../app.tsx'
import { UiContext } from '../context.ts'
import { useStored } from '../stored.ts'
import { languageOf, wordsIn } from '../words/index.ts'
import { askOf } from './answers.ts'

const snapshot: Snapshot = JSON.parse(document.getElementById('data')?.textContent ?? '')
const ask = askOf(snapshot)

function useHistory(): Navigation {
  const [hash, setHash] = useState(location.hash)
  useEffect(() => addEventListener('popstate', () => setHash(location.hash)), [])
  return {
    hash,
    go(to, how) {
      if (how?.replace || to === location.hash) history.replaceState(history.state, '', to)
      else history.pushState({ hasEarlier: true }, '', to)
      setHash(to)
    },
    back: history.state?.hasEarlier ? () => history.back() : undefined,
  }
}

function Report(): VNode {
  const [theme, setTheme] = useStored('localStorage', 'tmem.theme', '')
  const [tag, setTag] = useStored('localStorage', 'tmem.language', navigator.language)
  const t = useMemo(() => wordsIn(languageOf(tag)), [tag])
  const isDark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme
    document.title = `${snapshot.overview.repository} · tmem`
  }, [theme])
  const footer = (
    <footer class="colophon soft">
      <span>{t('Written {time} by “tmem report”.', { time: t.moment(snapshot.writtenAt) })}</span>
      <span>
        <kbd>/</kbd> {t('search')} <kbd>1</kbd>–<kbd>9</kbd> {t('sections')}
      </span>
    </footer>
  )
  return (
    <UiContext.Provider value={{ ask, t, navigation: useHistory(), revision: 0 }}>
      <App footer={footer}>
        <button
          type="button"
          lang={t.language === 'zh' ? 'en' : 'zh'}
          onClick={() => setTag(t.language === 'zh' ? 'en' : 'zh')}
        >
          {t.language === 'zh' ? 'English' : '中文'}
        </button>
        <button type="button" onClick={() => setTheme(isDark ? 'light' : 'dark')}>
          {isDark ? t('Light') : t('Dark')}
        </button>
      </App>
    </UiContext.Provider>
  )
}

render(<Report />, document.getElementById('report') as HTMLElement)
