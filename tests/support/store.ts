/** Ways to look at what tmem made of a repository. */

import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runCommand } from '../../src/cli/program.ts'
import { Db } from '../../src/store/db.ts'
import { unpacked } from './report.ts'

/** What a CLI command prints with `--json`. It runs in this process. */
export async function ask({ root }, ...args) {
  const lines = []
  const fail = problem => {
    throw new Error(problem)
  }
  await runCommand([...args, '--json'], { cwd: root, out: line => lines.push(line), note() {}, fail })
  return JSON.parse(lines.join('\n'))
}

/** The stored records of one table, oldest first. */
export function stored({ commonDir }, table) {
  const db = new Db(join(commonDir, 'tmem/tmem.db'))
  try {
    return db.records(`SELECT data FROM ${table} ORDER BY rowid`)
  } finally {
    db.close()
  }
}

export const summaries = repo => stored(repo, 'summaries').sort((a, b) => a.time - b.time)
export const pathsOf = summary => summary.files.map(file => file.path).sort()

/** Every byte that tmem has written for a repository. */
export function allWritten({ root, commonDir }) {
  return [join(commonDir, 'tmem'), join(root, '.tmem')]
    .filter(existsSync)
    .flatMap(folder => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter(entry => entry.isFile())
    .map(entry => unpacked(readFileSync(join(entry.parentPath, entry.name), 'latin1')))
    .join('\n')
}
