import { CHINESE } from './chinese.ts'
import { CHINESE_SENTENCES } from './chinese-sentences.ts'

export type Language = 'en' | 'zh'

export interface Words {
  /** The English text is the key. `{name}` is filled in, and `one|many` is chosen by `n`. */
  (text: string, values?: Record<string, string | number>): string
  language: Language
  /** A label or a sentence that a kind of memory made. One that has no translation stays as it is. */
  made(text: string): string
  number(value: number): string
  day(time: number): string
  moment(time: number): string
}

export function languageOf(tag: string): Language {
  return /^zh\b/i.test(tag) ? 'zh' : 'en'
}

export function wordsIn(language: Language): Words {
  const locale = language === 'zh' ? 'zh-CN' : 'en-GB'
  const number = (value: number): string => value.toLocaleString(locale)
  const t = (text: string, values: Record<string, string | number> = {}): string => {
    const forms = ((language === 'zh' && Object.hasOwn(CHINESE, text) && CHINESE[text]) || text).split('|')
    return (forms.at(values.n === 1 ? 0 : -1) ?? '').replace(/\{(\w+)\}/g, (_, name) => {
      const value = values[name] ?? ''
      return typeof value === 'number' ? number(value) : value
    })
  }
  const dated = (options: Intl.DateTimeFormatOptions): Words['day'] => {
    const format = new Intl.DateTimeFormat(locale, options)
    return time => (time > 0 && time < 8.64e15 ? format.format(time) : t('undated'))
  }
  return Object.assign(t, {
    language,
    made: (text: string) => (language === 'zh' ? translated(text) : text),
    number,
    day: dated({ dateStyle: 'medium' }),
    moment: dated({ dateStyle: 'medium', timeStyle: 'short' }),
  })
}

/** In a key of the sentences, `*` stands for any text, which `$1` and `$2` carry over. */
function translated(text: string): string {
  for (const [english, chinese] of Object.entries(CHINESE_SENTENCES)) {
    const parts = partsBetween(english.split('*'), text)
    if (parts) return chinese.replace(/\$(\d)/g, (_, n) => parts[n - 1] ?? '')
  }
  return text
}

function partsBetween([first = '', ...rest]: string[], text: string): string[] | undefined {
  if (!text.startsWith(first)) return undefined
  const parts: string[] = []
  let from = first.length
  for (const [i, fixed] of rest.entries()) {
    const at = i === rest.length - 1 ? text.length - fixed.length : text.indexOf(fixed, from)
    if (at < from || !text.startsWith(fixed, at)) return undefined
    parts.push(text.slice(from, at))
    from = at + fixed.length
  }
  return from === text.length ? parts : undefined
}
