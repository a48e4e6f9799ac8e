import type { Hunk } from '../../sessions/types.ts'

/** The comments and attributes that turn a rule off at one place. */
const SILENCER =
  /\b(?:nolint|noqa|nosec|NOLINT|NOSONAR|(?:eslint|oxlint|stylelint|markdownlint)-disable|biome-ignore|deno-lint-ignore|lint:ignore|(?:rubocop|swiftlint|phpcs|revive):(?:disable|ignore|todo)|(?:pylint|shellcheck|yamllint):? disable|(?:type|pyright): ?ignore|pragma (?:warning|GCC|clang)|SuppressMessage).*|@(?:ts-(?:ignore|expect-error|nocheck)|Suppress|phpstan-ignore|psalm-suppress).*|#!?\[(?:allow|expect)\(.*/g

/** Each with the rest of its line. */
export function silencersIn(text: string): string {
  return text.match(SILENCER)?.join('\n') ?? ''
}

/** Whether it adds such a comment, or adds a rule to one. */
export function isSilencing({ oldText, newText }: Hunk): boolean {
  return silencersIn(newText).length > silencersIn(oldText).length
}
