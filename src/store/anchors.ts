import { baseName } from '../analysis/paths.ts'
import { termsOf } from '../analysis/terms.ts'
import type { Db } from './db.ts'

/** Anchors lead from a file or an error to the tasks that had to do with it. */

const SHORTEST_PHRASE = 3

export function addFileAnchors(db: Db, taskId: string, paths: string[]): void {
  for (const path of paths) {
    db.run(
      "INSERT OR IGNORE INTO anchors VALUES ('file', ?, ?), ('base', ?, '')",
      path,
      taskId,
      `${baseName(path)}\n${path}`,
    )
  }
}

export function addErrorAnchors(db: Db, taskId: string, messages: string[]): void {
  for (const terms of messages.map(wording).filter(terms => terms.length >= SHORTEST_PHRASE)) {
    db.run("INSERT OR IGNORE INTO anchors VALUES ('error', ?, ?)", ` ${terms.join(' ')} `, taskId)
  }
}

export function removeAnchors(db: Db, taskId: string): void {
  const paths = db.column("SELECT name FROM anchors WHERE kind = 'file' AND task = ?", taskId)
  db.run('DELETE FROM anchors WHERE task = ?', taskId)
  for (const path of paths.filter(path => taskCountOf(db, path) === 0)) {
    db.run("DELETE FROM anchors WHERE kind = 'base' AND name = ?", `${baseName(path)}\n${path}`)
  }
}

/** The changed files that have this base name. */
export function pathsNamed(db: Db, name: string): string[] {
  return db
    .column("SELECT name FROM anchors WHERE kind = 'base' AND name > ? AND name < ?", `${name}\n`, `${name}\v`)
    .map(entry => entry.slice(name.length + 1))
}

/** The changed files in a folder. The root is the empty path. */
export function pathsIn(db: Db, folder: string): string[] {
  const sql = "SELECT DISTINCT name FROM anchors WHERE kind = 'file' AND name >= ?1 AND name < ?1 || char(1114111)"
  return db.column(sql, folder && `${folder}/`)
}

export function taskCountOf(db: Db, path: string): number {
  return db.column<number>("SELECT count(*) FROM anchors WHERE kind = 'file' AND name = ?", path)[0] ?? 0
}

/** The tasks that mended an error which the text quotes. */
export function tasksOfErrorsIn(db: Db, text: string): string[] {
  return db.column(
    "SELECT DISTINCT task FROM anchors WHERE kind = 'error' AND instr(?, name)",
    ` ${wording(text).join(' ')} `,
  )
}

/** An error's words, without the places and numbers that differ each time it is quoted. */
function wording(text: string): string[] {
  const words = text.split(/\s+/).filter(word => !/\/|\.\w+[:(]\d/.test(word))
  return termsOf(words.join(' ')).filter(term => term.length > 1 && !/^\d+$/.test(term))
}

/** The changed files that a path may mean: itself, or else those that end in it. */
export function pathsMeantBy(db: Db, file: string): string[] {
  const paths = pathsNamed(db, baseName(file)).filter(path => `/${path}`.endsWith(`/${file}`))
  return paths.includes(file) ? [file] : paths
}

/** Newest first. A teammate's task has a playbook here, and no row of its own. */
export function tasksThatChanged(db: Db, paths: string[]): string[] {
  return db.column(
    `SELECT task FROM anchors LEFT JOIN tasks ON id = task WHERE kind = 'file' AND name IN (SELECT value FROM json_each(?))
     GROUP BY task ORDER BY coalesce(time, (SELECT max(time) FROM playbooks WHERE task = anchors.task)) DESC, tasks.rowid DESC`,
    JSON.stringify(paths),
  )
}

/** The files and the time of each of the latest tasks here that changed a file. */
export function changesOfFile(db: Db, path: string): { files: string[]; time: number }[] {
  return db.records(
    `SELECT json_object('time', time, 'files', json((SELECT json_group_array(name) FROM anchors WHERE task = id AND +kind = 'file')))
     FROM (SELECT id, time FROM anchors CROSS JOIN tasks ON id = task WHERE kind = 'file' AND name = ? ORDER BY time DESC LIMIT 50)`,
    path,
  )
}
