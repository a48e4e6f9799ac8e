import { termsIn } from '../../analysis/terms.ts'

/** Everyday words of the trade that people swap when they retell their work, and verbs that no stemmer joins. */
const ROWS = `
  add introduce create; remove delete drop strip; rename call; move relocate extract consolidate; replace swap switch;
  update upgrade bump; revert undo rollback restore; fix repair resolve; change modify edit; merge combine unify;
  enable allow permit; disable silence suppress skip; block prevent forbid reject; avoid prevent skip;
  break broke broken fail; crash panic; hang freeze stuck; bug issue problem; wrong incorrect mislabel;
  miss lack absent; lose lost wipe overwrite; duplicate twice dedupe; flaky intermittent; stale outdated;
  slow latency performance; fast speed quick; delay later wait; once single; large big huge;
  flag option parameter argument; config configuration setting; directory folder dir; repository repo; database db;
  dependency package library; documentation doc readme guide; function method helper; environment env;
  authentication auth login; permission access; secret credential; redact scrub sanitize mask; message text;
  show display print list; find found detect; check verify validate; store save persist record; send sent notify;
  fetch download pull; start launch startup; stop end exit; label tag mark;
  write wrote written; build built; run ran; keep kept; choose chose chosen; throw threw thrown; catch caught; hide hid hidden`

let others: Map<string, string[]> | undefined

export function synonymsOf(term: string): string[] {
  if (!others) {
    others = new Map()
    for (const row of ROWS.split(';').map(row => row.trim().split(' ').flatMap(termsIn)))
      for (const own of row) others.set(own, [...(others.get(own) ?? []), ...row.filter(other => other !== own)])
  }
  return others.get(term) ?? []
}
