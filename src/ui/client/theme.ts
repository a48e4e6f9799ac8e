import { button } from './dom.ts'

/** The page follows the system until this is pressed. */
export function themeToggle(): HTMLElement {
  const system = matchMedia('(prefers-color-scheme: dark)')
  const { dataset } = document.documentElement
  const other = (): string => ((dataset.theme ?? (system.matches ? 'dark' : 'light')) === 'dark' ? 'light' : 'dark')
  const relabel = (): void => {
    toggle.ariaLabel = `Switch to the ${other()} theme`
    toggle.title = toggle.ariaLabel
  }
  const toggle = button({ id: 'theme' }, undefined, () => {
    dataset.theme = other()
    relabel()
  })
  system.addEventListener('change', relabel)
  relabel()
  return toggle
}
