import type { ButtonHTMLAttributes, ComponentChildren, VNode } from 'preact'
import { PAGE_SIZE } from '../../app/browse/paging.ts'
import type { Link, Page } from '../../app/browse/shapes.ts'
import type { Sentence } from '../../base/phrases.ts'
import { type Address, addressOf, hashOf } from '../address.ts'
import { type Asked, useUi } from '../context.ts'

export interface Parent {
  children?: ComponentChildren
}

export type Tone = 'good' | 'warn' | 'bad' | 'plain'

export function Go({
  to,
  children,
  ...rest
}: Parent & { to: Address; class?: string; 'aria-current'?: 'page' | 'true' | undefined }): VNode {
  const { navigation, live } = useUi()
  const hash = hashOf(to)
  const follow = (event: MouseEvent): void => {
    // In the report, a link may open in a new window.
    if (!live && (event.ctrlKey || event.metaKey || event.shiftKey)) return
    event.preventDefault()
    // A drag across a title selects its words.
    const selected = String(getSelection())
    const isDrag = event.detail > 0 && selected && (event.currentTarget as Node).textContent?.includes(selected)
    if (!isDrag) navigation.go(hash)
  }
  return (
    <a href={hash} draggable={false} onClick={follow} {...rest}>
      {children}
    </a>
  )
}

export function ItemLink({ link: { id, title, hasPage } }: { link: Link }): VNode {
  const { t } = useUi()
  return hasPage ? <Go to={{ view: 'item', id }}>{title || t('untitled')}</Go> : <span>{title || t('gone')}</span>
}

export function Badge({ tone = 'plain', children }: Parent & { tone?: Tone }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>
}

/** Short facts in one line. */
export function Meta({ parts }: { parts: ComponentChildren[] }): VNode {
  return <span class="meta">{parts.flatMap(part => (part ? <span>{part}</span> : []))}</span>
}

/** Those with no value are left out. */
export function Fields({ rows }: { rows: [label: string, value: ComponentChildren][] }): VNode {
  const shown = rows.filter(([, value]) => value)
  return <dl class="fields">{shown.flatMap(([label, value]) => [<dt>{label}</dt>, <dd>{value}</dd>])}</dl>
}

/** A page's title takes the focus after a move, so that the keyboard goes on from there. */
export function Heading({ children, about }: Parent & { about?: string | undefined }): VNode {
  return (
    <header class="heading">
      <h1 tabIndex={-1}>{children}</h1>
      {about && <p class="soft">{about}</p>}
    </header>
  )
}

export function Part({ title, aside, children }: Parent & { title: string; aside?: ComponentChildren }): VNode {
  return (
    <section class="part">
      <header>
        <h2>{title}</h2>
        {aside && <span class="soft">{aside}</span>}
      </header>
      {children}
    </section>
  )
}

interface ListProps<Item> {
  title: string
  aside?: ComponentChildren
  look?: string
  of: Item[]
  children(item: Item): ComponentChildren
}

/** A part that is left out where it has no items. */
export function List<Item>({ look = 'lines', of, children, ...heading }: ListProps<Item>): VNode | null {
  const items = of.map(item => <li>{children(item)}</li>)
  return of.length === 0 ? null : (
    <Part {...heading}>
      <ul class={look}>{items}</ul>
    </Part>
  )
}

/** The first few, and how many more there are. */
export function Some({ of, most, look = 'lines' }: { of: ComponentChildren[]; most: number; look?: string }): VNode {
  const { t } = useUi()
  const items = of.slice(0, most).map(item => <li>{item}</li>)
  return (
    <ul class={look}>{[items, of.length > most && <li class="soft">{t('andMore', { n: of.length - most })}</li>]}</ul>
  )
}

export function Button({ label, ...rest }: { label: string } & ButtonHTMLAttributes): VNode {
  return (
    <button type="button" {...rest}>
      {label}
    </button>
  )
}

export function Problem({ of, children }: Parent & { of: Sentence | undefined }): VNode | null {
  const { t } = useUi()
  return of ? (
    <p class="problem" role="alert">
      {t.said(of)} {children}
    </p>
  ) : null
}

export function Loaded<Value>({
  asked,
  children,
}: {
  asked: Asked<Value>
  children(value: Value): ComponentChildren
}): VNode {
  const { t } = useUi()
  return (
    <div class="stack" aria-busy={asked.isBehind}>
      <Problem of={asked.problem}>
        <Button label={t('retry')} class="quiet" onClick={asked.retry} />
      </Problem>
      {asked.value !== undefined ? children(asked.value) : !asked.problem && <p class="loading soft">{t('loading')}</p>}
    </div>
  )
}

export function Empty({ children }: Parent): VNode {
  return <div class="empty">{children}</div>
}

interface PagedProps<Row> {
  page: Page<Row>
  /** What is said where there are no rows. */
  none?: string
  children(rows: Row[]): VNode
}

export function Paged<Row>({ page: { rows, page, total }, none, children }: PagedProps<Row>): VNode {
  const { t, navigation } = useUi()
  const last = Math.ceil(total / PAGE_SIZE)
  if (total === 0) return <Empty>{none}</Empty>
  const steps = { first: 1, previous: page - 1, next: page + 1, last }
  const links = Object.entries(steps).map(([name, to]) => {
    const address = { ...addressOf(navigation.hash), page: to }
    return (
      to >= 1 && to <= last && to !== page && <Chip to={address} label={t(`pager.${name as keyof typeof steps}`)} />
    )
  })
  const range = t('range', { from: (page - 1) * PAGE_SIZE + 1, to: Math.min(total, page * PAGE_SIZE), total })
  return (
    <>
      {children(rows)}
      {last > 1 && (
        <nav class="pager spread" aria-label={t('pages')}>
          {[<span class="soft">{range}</span>, links]}
        </nav>
      )}
    </>
  )
}

/** One choice of a filter, or of a page. */
export function Chip({
  to,
  isOn,
  label,
  count,
}: {
  to: Address
  isOn?: boolean
  label: string
  count?: number
}): VNode {
  const { t } = useUi()
  return (
    <Go to={to} class="chip" aria-current={isOn ? 'true' : undefined}>
      {label} {!!count && <span class="count">{t.number(count)}</span>}
    </Go>
  )
}
