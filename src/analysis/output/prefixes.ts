/** A line as its tool printed it, with the name of the task or service that a runner put before it. */
export interface BareLine {
  text: string
  label: string
}

const TIME = /\uFEFF?\[?\d{4}-\d\d-\d\dT[\d:.]{8,20}Z\]?(?: \d\d[OE][ +]| |$)/.source

/** What a CI service puts before a line. `gh run view --log` adds the job and the step. */
const CI_STAMP = new RegExp(`^(?:([^\\t]{1,200})\\t[^\\t]{1,200}\\t)?${TIME}(?:##\\[(?:error|warning)\\])?`)

/** Jenkins, TeamCity and many scripts give the time in their own ways. */
const CLOCK = /^(?:\[(?:\d{4}-\d\d-\d\d )?\d\d:\d\d:\d\d\](?: |$)|\d\d:\d\d:\d\d(?: {2}|$))/

const LABELS = [
  // mise, Task, concurrently and Yarn. A level in brackets belongs to its tool, and a capitalised name to a program's log.
  /\[(?!(?:warn|warning|error|info|debug)\])[a-z\d@][\w:@/.#-]{0,80}\]:?/,
  // Turborepo: `web:test:`.
  /[a-z@][\w@/-]{0,80}(?::[a-z][\w-]{0,40}){1,4}:/,
  // Lerna and Nx: `@shop/web:`.
  /@[\w-]{1,60}\/[\w.-]{1,60}:/,
  // `pnpm -r` and `bun --filter`: `apps/web test:`.
  /(?:\.|@?[\w-]{1,60}(?:\/[\w-]{1,60}){1,6}) (?!error|warning)[a-z][\w:-]{0,40}:/,
  // Compose and Foreman: `web-1  |`.
  /(?:\d\d:\d\d:\d\d )?[a-z][\w.-]{0,80}[-_.]\d{1,3} {1,40}\|/,
  // BuildKit: `#12 3.456`.
  /#\d{1,4}(?= \d{1,5}\.\d)/,
]
const LABEL = new RegExp(`^(${LABELS.map(({ source }) => source).join('|')})(?:(?<=^#\\d+) [\\d.]+)?(?: |$)`)

/** pnpm and Bun announce each script. That tells a label such as `web test:` from a tool's own words. */
const ANNOUNCEMENT = /^([\w-]{1,60} [a-z][\w:-]{0,40}) ?\$ /
const PLAIN_LABEL = /^([\w-]{1,60} [a-z][\w:-]{0,40}):(?: |$)/

const FAILED_WORKSPACE = /^npm (?:error|ERR!) +(?:in )?workspace:? (@?[\w./-]+)/

/** Most lines have none, and cost only this test. */
const MAY_HAVE_PREFIX =
  /^(?:\S[^\t]{0,200}\t[^\t]{1,200}\t\uFEFF?\d|\uFEFF?\d|[[#]|[a-z@.]\S{0,200}(?::(?: |$)| \S{1,41}(?::| ?\$)| +\|)| *(?:Error|Warning): )/

/** Runners nest: Compose may run Turborepo, under mise. */
const DEEPEST = 3

/** The level that GitHub's pages put before a finding, in text copied from there. */
const PAGE_LEVEL = /^ *(?:Error|Warning): (?=[\w./@-]{1,200}\.\w{1,6}(?::\d+:|\(\d+,)\d)/

/** pnpm's label is the package's folder. */
export function folderOf(label: string): string | undefined {
  return label ? /^([\w-]+(?:\/[\w-]+)+) /.exec(label)?.[1] : undefined
}

/** The package that a workspace runner's label names, without its scope or the folders above it. */
export function packageOf(label: string): string | undefined {
  return label ? /^(?:@?[\w-]+\/)*([\w.-]+)(?:(?::[\w-]+)+| [\w:-]+|(?<=^@.*)):/.exec(label)?.[1] : undefined
}

/** Tasks that run side by side mix their lines, so those of each label are brought together. */
export function bareLines(lines: string[]): BareLine[] {
  const announced = new Set<string>()
  const bare: BareLine[] = []
  let labelled: BareLine[] = []
  const gather = (): void => {
    for (const own of Map.groupBy(labelled, ({ label }) => label).values()) for (const line of own) bare.push(line)
    labelled = []
  }
  for (const text of lines) {
    const line = withoutPrefixes(text, announced)
    if (line.label) labelled.push(line)
    else {
      if (labelled.length > 0) gather()
      bare.push(line)
      const workspace = text.startsWith('npm ') && FAILED_WORKSPACE.exec(text)?.[1]
      if (workspace) labelWorkspace(bare, workspace)
    }
  }
  gather()
  return bare
}

/** npm runs its workspaces in turn and labels nothing, but names one that failed after its lines. */
function labelWorkspace(bare: BareLine[], name: string): void {
  for (let at = bare.length - 1; at >= 0; at--) {
    const line = bare[at]
    if (!line || line.label || line.text.startsWith(`> ${name}@`)) return
    line.label = `${name} npm:`
  }
}

function withoutPrefixes(line: string, announced: Set<string>): BareLine {
  if (!MAY_HAVE_PREFIX.test(line)) return { text: line, label: '' }
  const stamp = CI_STAMP.exec(line) ?? CLOCK.exec(line)
  let text = stamp ? line.slice(stamp[0].length) : line
  let label = stamp?.[1] ?? ''
  const script = ANNOUNCEMENT.exec(text)?.[1]
  if (script) announced.add(script)
  for (let depth = 0; depth < DEEPEST; depth++) {
    const plain = announced.size > 0 ? PLAIN_LABEL.exec(text) : null
    const prefix = plain && announced.has(plain[1] ?? '') ? plain : LABEL.exec(text)
    if (!prefix) break
    text = text.slice(prefix[0].length)
    label += prefix[1]
  }
  return { text: text.replace(PAGE_LEVEL, ''), label }
}
