import { posix } from 'node:path'
import type { Need } from '../analysis/command/command.ts'
import type { FileSource } from '../git/tree.ts'

/** Whether a working tree still has the tasks and the package manager that a command relies on. */

const OTHER_NAMES: Record<string, string[]> = {
  Makefile: ['makefile', 'GNUmakefile'],
  justfile: ['Justfile', '.justfile'],
  'Taskfile.yml': ['Taskfile.yaml', 'taskfile.yml', 'taskfile.yaml', 'Taskfile.dist.yml', 'Taskfile.dist.yaml'],
  'mise.toml': [
    '.mise.toml',
    'mise.local.toml',
    'mise/config.toml',
    '.mise/config.toml',
    '.config/mise.toml',
    '.config/mise/config.toml',
  ],
}
const MISE_TASK_FOLDERS = ['mise-tasks', '.mise-tasks', 'mise/tasks', '.mise/tasks', '.config/mise/tasks']
const MISE_TASK_ENDINGS = ['', '.sh', '.py', '.js', '.ts']

/** The managers of one row replace each other. */
const LOCK_FILES: Record<string, string[]>[] = [
  {
    npm: ['package-lock.json', 'npm-shrinkwrap.json'],
    pnpm: ['pnpm-lock.yaml'],
    yarn: ['yarn.lock'],
    bun: ['bun.lock', 'bun.lockb'],
  },
  { uv: ['uv.lock'], poetry: ['poetry.lock'], pipenv: ['Pipfile.lock'], pdm: ['pdm.lock'] },
]

export async function isMet({ path, entry }: Need, read: FileSource): Promise<boolean> {
  if (!entry) return (await read(path)) !== undefined
  const { dir, base } = posix.parse(path)
  // All but make look for their file in the folders above too. Only mise goes on past the first that it finds.
  for (const folder of base === 'Makefile' ? [dir] : upFrom(dir)) {
    const texts = await textsOf(folder, [base, ...(OTHER_NAMES[base] ?? [])], read)
    if (texts.some(text => defines(base, text, entry))) return true
    if (base !== 'mise.toml' && texts.length > 0) return false
    if (base === 'mise.toml' && (await hasTaskFile(folder, entry, read))) return true
  }
  return false
}

/** False where the nearest project has moved to another manager. */
export async function usesManager(manager: string, folder: string, read: FileSource): Promise<boolean> {
  const rivals = LOCK_FILES.find(row => Object.hasOwn(row, manager))
  if (!rivals) return true
  for (const place of upFrom(folder)) {
    const manifest = 'npm' in rivals ? await read(posix.join(place, 'package.json')) : undefined
    const declared = /"packageManager"\s*:\s*"(\w+)@/.exec(manifest ?? '')?.[1]
    if (declared) return declared === manager
    if ((await textsOf(place, rivals[manager] ?? [], read)).length > 0) return true
    if ((await textsOf(place, Object.values(rivals).flat(), read)).length > 0) return false
  }
  return true
}

function upFrom(folder: string): string[] {
  const parts = folder.split('/').filter(Boolean)
  return [...parts.map((_, i) => parts.slice(0, parts.length - i).join('/')), '']
}

async function textsOf(folder: string, names: string[], read: FileSource): Promise<string[]> {
  const texts = await Promise.all(names.map(name => read(posix.join(folder, name))))
  return texts.filter(text => text !== undefined)
}

async function hasTaskFile(folder: string, task: string, read: FileSource): Promise<boolean> {
  const files = MISE_TASK_FOLDERS.flatMap(tasks =>
    MISE_TASK_ENDINGS.map(ending => `${tasks}/${task.replaceAll(':', '/')}${ending}`),
  )
  return (await textsOf(folder, files, read)).length > 0
}

/** A file that includes others, or has patterns, may define any task. */
function defines(file: string, text: string, entry: string): boolean {
  if (file.endsWith('.json')) {
    try {
      return Object.hasOwn(JSON.parse(text).scripts ?? {}, entry)
    } catch {
      return false
    }
  }
  const lines = text.split('\n')
  if (file === 'Makefile' || file === 'justfile') {
    const names = (line: string): string[] => line.split(':', 1)[0]?.split(/[\s@]+/) ?? []
    return lines.some(
      line =>
        /^-?(?:include|import\??|mod) |^[^\s:]*%/.test(line) ||
        (/^[^\s.#][^:]*:/.test(line) && names(line).includes(entry)),
    )
  }
  const keyOf = (line: string): string | undefined =>
    /^\s*(?:\[tasks\.|tasks\.)?["']?([\w:-]+?)["']?(?:\]|\.\w+ ?=| ?=|:(?:\s|$))/.exec(line.slice(0, 200))?.[1]
  return lines
    .map(keyOf)
    .some((key, i) => key === entry || key === 'includes' || (key?.startsWith('alias') && lines[i]?.includes(entry)))
}
