import { join } from 'node:path'
import { isSafeToOffer } from '../../analysis/command/safety.ts'
import { asJson, writeIfChanged } from '../../store/files.ts'
import { entriesOf } from '../../store/record-type.ts'
import { VIEW_FORMAT } from '../../store/views.ts'
import { defineKind } from '../kind.ts'
import { factsAdviser } from './hint.ts'
import { allFacts } from './known.ts'
import { factsOf } from './learn.ts'
import { FACT, PIN } from './record.ts'
import { setupsOf } from './setup/learn.ts'
import { SETUP } from './setup/record.ts'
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
  writeViews(db, folder, changes) {
    if (!changes.has(FACT.table, PIN.table)) return
    // Agents read this file, and a pulled fact may hold any command.
    const safe = allFacts(db).filter(({ command, ran = command }) =>
      [command, ran].map(withoutPlaceholders).every(line => isSafeToOffer(line)),
    )
    writeIfChanged(join(folder, 'env_facts.json'), asJson({ format: VIEW_FORMAT, facts: safe }))
  },
})
