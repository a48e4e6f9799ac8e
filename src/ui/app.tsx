import type { ComponentChildren, VNode } from 'preact'
import { useRef } from 'preact/hooks'
import type { Overview } from '../app/browse/shapes.ts'
import { type Address, addressOf, hashOf } from './address.ts'
import { useAnswer, useUi } from './context.ts'
import { useKeys, usePlace } from './focus.ts'
import { ItemPage } from './pages/item.tsx'
import { HintsPage, SectionPage, SessionPage, WrongPage } from './pages/lists.tsx'
import { OverviewPage } from './pages/overview.tsx'
import { PartnersPage } from './pages/partners.tsx'
import { SearchPage } from './pages/search.tsx'
import { Go, Loaded, type Parent } from './parts/basics.tsx'
import { SwitchButton } from './parts/corrections.tsx'
import { SearchBox } from './parts/search-box.tsx'

/** In the tab these are listed even while empty, as a person can add to them. */
const WRITABLE = ['notes', 'facts']

/** The whole UI, for the tab and the report alike. `children` go beside the search box. */
export function App({ children, footer }: Parent & { footer?: ComponentChildren }): VNode {
  const { t, navigation, live } = useUi()
  const root = useRef<HTMLDivElement>(null)
  const overview = useAnswer('overview')
  const given = addressOf(navigation.hash)
  const at = { ...given, view: given.view || (live ? 'session' : 'overview') }
  const isSearch = at.view === 'search'
  useKeys(root, !live)
  usePlace(root, navigation.hash)
  function search(text: string): void {
    if (text.trim()) navigation.go(hashOf({ view: 'search', text }), { replace: isSearch })
    else if (isSearch) (navigation.back ?? (() => navigation.go('#/', { replace: true })))()
  }
  return (
    <div class="app" ref={root} lang={t.language === 'zh' ? 'zh-CN' : 'en'}>
      <Loaded asked={overview}>
        {value => (
          <div class="frame">
            <header class="bar">
              {!live && (
                <Go to={{ view: '' }} class="brand">
                  tmem
                </Go>
              )}
              <search>
                <SearchBox
                  label={t('Search by words, a file or an error')}
                  text={isSearch ? (at.text ?? '') : ''}
                  onText={search}
                />
              </search>
              {live && <SwitchButton isOff={value.isOff} />}
              {children}
            </header>
            <Sections overview={value} view={at.view} />
            <div class="page stack" role={live ? undefined : 'main'} key={`${at.view} ${at.id}`}>
              {value.isOff && (
                <p class="notice">
                  {t('tmem is off in this repository: it learns nothing and gives no hints. What it knows is kept.')}
                </p>
              )}
              {at.view === 'item' && navigation.back && (
                <button type="button" class="quiet back" onClick={navigation.back}>
                  ← {t('Back')}
                </button>
              )}
              <CurrentPage overview={value} at={at} />
              {footer}
            </div>
          </div>
        )}
      </Loaded>
    </div>
  )
}

function CurrentPage({ overview, at }: { overview: Overview; at: Address }): VNode {
  const { t, live } = useUi()
  const section = overview.sections.find(({ name }) => name === at.view)
  if (section) return <SectionPage at={at} label={t.made(section.label)} />
  if (at.view === 'item' && at.id) return <ItemPage id={at.id} />
  if (at.view === 'search' && at.text?.trim()) return <SearchPage text={at.text.trim()} />
  if (at.view === 'session' && live) return <SessionPage />
  if (at.view === 'partners') return <PartnersPage at={at} />
  if (at.view === 'hints') return <HintsPage at={at} />
  if (at.view === 'wrong') return <WrongPage />
  return <OverviewPage overview={overview} />
}

function Sections({ overview, view }: { overview: Overview; view: string }): VNode {
  const { t, live } = useUi()
  const entries: { name: string; label: string; count?: number }[] = [
    ...(live ? [{ name: 'session', label: t('This session') }] : []),
    { name: 'overview', label: t('Overview') },
    ...overview.sections.map(section => ({ ...section, label: t.made(section.label) })),
    { name: 'partners', label: t('Partner files') },
    { name: 'hints', label: t('All hints'), count: overview.hintCount },
    { name: 'wrong', label: t('Marked wrong'), count: overview.wrongCount },
  ]
  const shown = entries.filter(({ name, count }) => count !== 0 || name === view || (live && WRITABLE.includes(name)))
  return (
    <nav class="sections" aria-label={t('Sections')}>
      {shown.map(({ name, label, count }) => (
        <Go key={name} to={{ view: name }} aria-current={name === view ? 'page' : undefined}>
          {label} {!!count && <span class="count">{t.number(count)}</span>}
        </Go>
      ))}
    </nav>
  )
}
