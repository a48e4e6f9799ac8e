import { join } from 'node:path'
import { destinationsIn } from '../../analysis/command/safety/destinations.ts'
import { isSafeToOffer } from '../../analysis/command/safety.ts'
import { SETUP } from '../../evidence/setups/record.ts'
import { asJson, writeIfChanged } from '../../store/files.ts'
import { entriesOf } from '../../store/record-type.ts'
import { VIEW_FORMAT } from '../../store/views.ts'
import { defineKind } from '../kind.ts'
import { factsAdviser } from './hint.ts'
import { allFacts } from './known.ts'
import { factsOf } from './learn.ts'
import { FACT, PIN } from './record.ts'
import { setupsOf } from './setups.ts'
import { withoutPlaceholders } from './spelling.ts'

export const facts = defineKind({
  name: 'facts',
  records: [FACT, PIN, SETUP],
  learn: (analysis, context) => [
    ...entriesOf(FACT, factsOf(analysis)),
    ...entriesOf(SETUP, setupsOf(analysis, context)),
  ],
  hint: { name: 'facts', tag: 'tmem_env_facts', budget: 'facts', topicsOf: text => ['facts', ...text.split('\n')] },
  advise: factsAdviser,
  async writeViews(db, folder, changes, reviewer) {
    if (!changes.has(FACT.table, PIN.table)) return
    // Agents read this file, and a pulled fact may hold any command.
    const shown = await reviewer.each(allFacts(db), (fact, review) => {
      const { command, ran = command, folder, workspace = '', pinned } = fact
      const lines = [command, ran].map(withoutPlaceholders)
      const isSafe = lines.every(line => isSafeToOffer(line) && (pinned || destinationsIn(line).length === 0))
      const isShown = [...lines, `cd ${folder}`, `cd ${workspace}`].every(line => review.showsCommand(line))
      return isSafe && isShown ? [{ ...fact, insteadOf: fact.insteadOf.filter(line => review.showsCommand(line)) }] : []
    })
    writeIfChanged(join(folder, 'env_facts.json'), asJson({ format: VIEW_FORMAT, facts: shown.flat() }))
  },
})
