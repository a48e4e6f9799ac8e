import type { ComponentChildren, VNode } from 'preact'
import { useRef, useState } from 'preact/hooks'
import type { Overview } from '../app/browse/shapes.ts'
import { addressOf, hashOf } from './address.ts'
import { useAnswer, useUi } from './context.ts'
import { HintsPage, SessionPage } from './pages/hints.tsx'
import { ItemPage } from './pages/item.tsx'
import { LessonsPage } from './pages/lessons.tsx'
import { OverviewPage } from './pages/overview.tsx'
import { PartnersPage } from './pages/partners.tsx'
import { SearchPage } from './pages/search.tsx'
import { WorkPage } from './pages/work.tsx'
import { Button, Go, Loaded, type Parent } from './parts/basics.tsx'
import { SearchBox } from './parts/search-box.tsx'
import { SwitchButton } from './parts/weeding.tsx'
import { useFirstResult, useKeys, useLastingFocus, usePlace, useSingleClicks } from './place.ts'

interface AppProps extends Parent {
  toast?: ComponentChildren
  footer?(overview: Overview): VNode
}

/** The whole UI, for the tab and the report alike. `children` go beside the search box. */
export function App({ children, toast, footer }: AppProps): VNode {
  const { t, navigation, live } = useUi()
  const root = useRef<HTMLDivElement>(null)
  const [entered, setEntered] = useState(0)
  const at = addressOf(navigation.hash)
  const isSearch = at.view === 'search'
  useKeys(root, !live)
  useSingleClicks(root)
  usePlace(root)
  useLastingFocus(root)
  useFirstResult(root, entered)
  function search(text: string, isEntered: boolean): void {
    if (text.trim()) navigation.go(hashOf({ view: 'search', q: text }), { replace: isSearch })
    else if (isSearch && navigation.depth > 0) navigation.back()
    else if (isSearch) navigation.go('#/', { replace: true })
    if (isEntered && text.trim()) setEntered(entered + 1)
  }
  return (
    <div class="app" ref={root} lang={t.language === 'zh' ? 'zh-CN' : 'en'}>
      {toast}
      <Loaded asked={useAnswer('overview')}>
        {overview => (
          <div class="frame">
            <header class="bar">
              {!live && (
                <Go to={{ view: '' }} class="brand">
                  tmem
                </Go>
              )}
              <search>
                <SearchBox label={t('searchLabel')} text={isSearch ? (at.q ?? '') : ''} onText={search} />
              </search>
              {live && <SwitchButton isOff={overview.isOff} />}
              {children}
            </header>
            <Sections counts={overview.counts} view={at.view} />
            <div class="page stack" role={live ? undefined : 'main'} key={`${at.view} ${at.id}`}>
              {overview.isOff && <p class="notice">{t('offNotice')}</p>}
              {(at.view === 'item' || (isSearch && live)) && navigation.depth > 0 && (
                <Button label={`← ${t('back')}`} class="quiet" onClick={navigation.back} />
              )}
              <CurrentPage overview={overview} />
              {footer?.(overview)}
            </div>
          </div>
        )}
      </Loaded>
    </div>
  )
}

function CurrentPage({ overview }: { overview: Overview }): VNode {
  const { live, navigation } = useUi()
  const at = addressOf(navigation.hash)
  if (at.view === 'lessons') return <LessonsPage at={at} />
  if (at.view === 'tasks') return <WorkPage at={at} now={overview.now} />
  if (at.view === 'item' && at.id) return <ItemPage id={at.id} />
  if (at.view === 'search' && at.q?.trim()) return <SearchPage at={at} text={at.q.trim()} />
  if (at.view === 'session' && live) return <SessionPage />
  if (at.view === 'partners') return <PartnersPage at={at} />
  if (at.view === 'hints') return <HintsPage at={at} />
  return <OverviewPage overview={overview} />
}

function Sections({ counts, view }: { counts: Partial<Record<string, number>>; view: string }): VNode {
  const { t, live } = useUi()
  const names = ['overview', 'lessons', 'tasks', 'partners', 'hints', ...(live ? ['session' as const] : [])] as const
  return (
    <nav class="sections" aria-label={t('sections')}>
      {names.map(name => (
        <Go to={{ view: name }} aria-current={name === (view || 'overview') ? 'page' : undefined}>
          {t(`page.${name}`)} {!!counts[name] && <span class="count">{t.number(counts[name])}</span>}
        </Go>
      ))}
    </nav>
  )
}
