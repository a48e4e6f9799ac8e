import type { ComponentChildren, VNode } from 'preact'
import { PAGE_SIZE } from '../../app/browse/paging.ts'
import type { Link, Page } from '../../app/browse/shapes.ts'
import { type Address, hashOf } from '../address.ts'
import { type Asked, useUi } from '../context.ts'
import type { Tone } from '../words/names.ts'

export interface Parent {
  children?: ComponentChildren
}

export function Go({
  to,
  children,
  ...rest
}: Parent & { to: Address; class?: string; 'aria-current'?: 'page' | undefined }): VNode {
  const { navigation, live } = useUi()
  const hash = hashOf(to)
  const follow = (event: MouseEvent): void => {
    // In the report, a link may open in a new window.
    if (!live && (event.ctrlKey || event.metaKey || event.shiftKey)) return
    event.preventDefault()
    navigation.go(hash)
  }
  return (
    <a href={hash} onClick={follow} {...rest}>
      {children}
    </a>
  )
}

export function ItemLink({ link: { id, title, section } }: { link: Link }): VNode {
  const { t } = useUi()
  return section ? <Go to={{ view: 'item', id }}>{title || t('Untitled')}</Go> : <span>{title}</span>
}

export function Badge({ tone = 'plain', children }: Parent & { tone?: Tone }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>
}

/** Short facts in one line. */
export function Meta({ parts }: { parts: ComponentChildren[] }): VNode {
  return (
    <span class="meta">
      {parts.filter(Boolean).map(part => (
        <span>{part}</span>
      ))}
    </span>
  )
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
        {aside}
      </header>
      {children}
    </section>
  )
}

export function Problem({ text }: { text: string | undefined }): VNode | null {
  const { t } = useUi()
  return text ? (
    <p class="problem" role="alert">
      {t.made(text)}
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
      <Problem text={asked.problem} />
      {asked.value !== undefined
        ? children(asked.value)
        : !asked.problem && <p class="loading soft">{t('Loading…')}</p>}
    </div>
  )
}

export function Empty({ children }: Parent): VNode {
  return <div class="empty">{children}</div>
}

export function Pager({ of: { page, total }, at }: { of: Page<unknown>; at: Address }): VNode | null {
  const { t } = useUi()
  const last = Math.ceil(total / PAGE_SIZE)
  if (last <= 1) return null
  const step = (to: number, label: string): VNode =>
    to < 1 || to > last || to === page ? (
      <span class="button" aria-disabled="true">
        {label}
      </span>
    ) : (
      <Go to={{ ...at, page: to }} class="button">
        {label}
      </Go>
    )
  const range = { from: (page - 1) * PAGE_SIZE + 1, to: Math.min(total, page * PAGE_SIZE), total }
  return (
    <nav class="pager" aria-label={t('Pages')}>
      <span class="soft">{t('{from}–{to} of {total}', range)}</span>
      <span class="buttons">
        {step(1, t('First'))}
        {step(page - 1, t('Previous'))}
        {step(page + 1, t('Next'))}
        {step(last, t('Last'))}
      </span>
    </nav>
  )
}
