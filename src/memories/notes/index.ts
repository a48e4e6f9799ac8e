import { entriesOf } from '../../store/record-type.ts'
import { defineKind } from '../kind.ts'
import { notesAdviser } from './hint.ts'
import { notesOf } from './learn.ts'
import { NOTE } from './record.ts'

export const notes = defineKind({
  name: 'notes',
  records: [NOTE],
  learn: analysis => entriesOf(NOTE, notesOf(analysis)),
  hint: { name: 'note', tag: 'tmem_note', topicsOf: text => text.split('\n') },
  advise: notesAdviser,
})
