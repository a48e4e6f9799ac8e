import { valuesOfCommand } from '../../analysis/values/command.ts'
import { mapErrorParts } from '../../analysis/values/error.ts'
import { clip, oneLine } from '../../base/text.ts'
import type { Hunk } from '../../sessions/types.ts'
import type { Db } from '../db.ts'
import type { RecordType } from '../record-type.ts'
import type { ChangedFile, Shown } from './shown.ts'

/** The host makes these, and a teammate needs them to tell proofs apart. */
const HOST_IDS = new Set(['sessionId', 'callId'])
const DIGEST = /^[0-9a-f]{16}$/

/**
 * Holds one record against what the repository shows. `command` and `diff` clear a text or withhold the record.
 * `error` and `committedLines` clear the part that may be shown. The `shows…` methods only ask. Any string of the result
 * that was not cleared, and is neither an id nor a fixed word of its schema, must itself stand in a committed file or path.
 */
export class Review {
  readonly db: Db
  readonly reasons = new Set<string>()
  readonly #shown: Shown
  readonly #cleared: string[] = []

  constructor(db: Db, shown: Shown) {
    this.db = db
    this.#shown = shown
  }

  /** The record as its type would share it. `reasons` then tells whether it may be. */
  judge<Data>(type: RecordType<Data>, record: Data): Data | undefined {
    const told = type.share?.(record, this)
    if (told) this.#finish(told, new Set(fixedWordsOf(type.schema)))
    return told
  }

  /** Another record as `share` would write it, or nothing. */
  shared<Data>(type: RecordType<Data>, record: Data): Data | undefined {
    const review = new Review(this.db, this.#shown)
    const told = review.judge(type, record)
    return review.reasons.size === 0 ? told : undefined
  }

  withhold(reason: string): void {
    this.reasons.add(reason)
  }

  /** For a person's own words, and for names that a tool made up, such as a linter's rule. */
  allow<Text extends string | undefined>(text: Text): Text {
    if (text) this.#cleared.push(text)
    return text
  }

  /** Its arguments, values and hosts must be shown. Programs, subcommands and flags need not. */
  command(text: string): string {
    for (const value of valuesOfCommand(text)) if (!this.#showsValue(value)) this.#lacks(value, 'a command')
    return this.allow(text)
  }

  /**
   * With `…` for each part that is not a tool's wording, and is not shown at HEAD, in a commit of one of `files` or in
   * a text cleared before. That goes for plain words too, since a secret can look like prose.
   */
  error(message: string, files: string[] = []): string {
    const told = mapErrorParts(message, ({ text }) => (this.#showsPart(text, files) ? text : '…'))
    return this.allow(told.replace(/…(?: …)+/g, '…'))
  }

  /** Each line, removed or added, must be in a commit of that file. */
  diff(path: string, hunks: Hunk[]): void {
    const sides = hunks.flatMap(({ oldText, newText }) => [oldText, newText])
    const lines = sides.join('\n')
    if (!this.showsFile(path)) this.withhold(`${path} is not committed`)
    else if (!this.#shown.hasLines(path, lines, true)) this.withhold(`no commit has all lines of its diff of ${path}`)
    else if (!this.showsLines(path, lines)) this.withhold(`its diff has text that ${path} has lost, maybe a secret`)
    for (const text of [path, ...sides]) this.allow(text)
  }

  /** Those of these lines that may be shown. */
  committedLines(path: string, text: string): string {
    const lines = text.split('\n').filter(line => this.showsLines(path, line))
    return lines.some(line => line.trim()) ? this.allow(lines.join('\n')) : ''
  }

  showsFile(path: string): boolean {
    return this.#shown.hasFile(path)
  }

  showsLines(path: string, text: string): boolean {
    return this.#shown.hasLines(path, text)
  }

  showsCommand(text: string): boolean {
    return valuesOfCommand(text).every(value => this.#showsValue(value))
  }

  showsError(message: string, files: string[] = []): boolean {
    return mapErrorParts(message, ({ text }) => (this.#showsPart(text, files) ? text : '')) === message
  }

  /** The subject of the first commit since a time that changed most of these files. */
  subjectOf(files: ChangedFile[], since: number): string | undefined {
    return this.#shown.commitOf(files, since)?.subject
  }

  /** Checks all that the record's own rule left unchecked. */
  #finish(value: unknown, fixedWords: Set<unknown>, field = ''): void {
    if (typeof value === 'object') {
      for (const [key, item] of Object.entries(value ?? {}))
        this.#finish(item, fixedWords, Array.isArray(value) ? field : key)
    } else if (typeof value === 'string' && !HOST_IDS.has(field) && !fixedWords.has(value)) {
      const isCleared = value.split(/\s+/).every(word => DIGEST.test(word) || this.#isCleared(word))
      if (!isCleared && !this.showsFile(value) && !this.#showsValue(value)) this.#lacks(value, `its ${field}`)
    }
  }

  #isCleared(word: string): boolean {
    return word === '' || this.#cleared.some(text => text.includes(word))
  }

  #showsPart(text: string, files: string[]): boolean {
    const answers = [this.#showsValue(text), ...files.map(path => this.showsLines(path, text))]
    return answers.includes(true) || this.#isCleared(text)
  }

  /** A path may be relative or a glob, a test's id joins names, and a module is named after its path. */
  #showsValue(value: string): boolean {
    const parts = value
      .replace(/^(?:\.{1,2}\/)+|\/(?:\.\.\.)?$/g, '')
      .split(/::|\/?\*[*/]*\.?/)
      .filter(Boolean)
    return parts.every(part => this.#shown.hasText(part, part.replaceAll('.', '/')))
  }

  #lacks(value: string, where: string): void {
    this.withhold(`no committed file has ${JSON.stringify(clip(oneLine(value), 60))}, from ${where}`)
  }
}

/** The literals and choices that a schema spells out. */
function fixedWordsOf(schema: unknown): unknown[] {
  if (typeof schema !== 'object' || schema === null) return [schema]
  const { literal, options = [], entries = {}, item, wrapped } = schema as Record<string, never>
  return [literal, ...options, ...Object.values(entries), item, wrapped].filter(Boolean).flatMap(fixedWordsOf)
}
