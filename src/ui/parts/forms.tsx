import type { VNode } from 'preact'
import type { Lesson } from '../../app/browse/shapes.ts'
import { type Outcome, useAction, useUi } from '../context.ts'
import { useStored } from '../stored.ts'
import { Button, Problem } from './basics.tsx'

/** A form's two texts: a note and its paths, or a command and its folder. */
type Texts = [what: string, where: string]

/** Writes a new note, or edits one. `onSaved` hears of an edit, which gives the note another id. */
export function NoteForm({ note, onSaved }: { note?: Lesson; onSaved?(): void }): VNode {
  const { t, ask } = useUi()
  async function save([text, where]: Texts): Promise<Outcome> {
    const paths = where.split('\n').flatMap(path => path.trim() || [])
    const { unmatched } = await ask('note', { id: note?.id, text, paths })
    onSaved?.()
    if (unmatched.length > 0) return { message: t('notedUnmatched', { paths: unmatched.join(', ') }) }
    return { message: t(paths.length > 0 ? 'notedThere' : 'noted') }
  }
  const first: Texts = [note?.title ?? '', note?.paths?.join('\n') ?? '']
  return <Form kind="note" id={note?.id} opener={t(note ? 'edit' : 'note.add')} first={first} save={save} />
}

export function PinForm(): VNode {
  const { t, ask } = useUi()
  const save = ([command, folder]: Texts) =>
    ask('addPin', { command, folder: folder.trim() }).then(() => ({ message: t('nowPinned') }))
  return <Form kind="pin" opener={t('pin.add')} first={['', '']} save={save} />
}

interface FormProps {
  kind: 'note' | 'pin'
  id?: string | undefined
  opener: string
  first: Texts
  save(texts: Texts): Promise<Outcome>
}

/** It is open while it has a draft, which lasts until it is saved or cancelled. */
function Form({ kind, id = '', opener, first, save }: FormProps): VNode {
  const { t, scope } = useUi()
  const { run, isBusy, problem } = useAction()
  const [draft, setDraft] = useStored('sessionStorage', `${scope} draft ${kind} ${id}`)
  function open({ currentTarget }: Event): void {
    const parent = (currentTarget as Element).parentElement
    setDraft(JSON.stringify(first))
    setTimeout(() => parent?.querySelector<HTMLElement>(`.${kind} label > *`)?.focus())
  }
  if (!draft) {
    return <Button label={opener} onClick={open} />
  }
  const texts: Texts = JSON.parse(draft)
  const Field = kind === 'note' ? 'textarea' : 'input'
  function submit(event: Event): void {
    event.preventDefault()
    run(async () => {
      const outcome = await save(texts)
      setDraft('')
      return outcome
    })
  }
  return (
    <form class={`card stack form ${kind}`} onSubmit={submit}>
      {(['what', 'where'] as const).map((part, i) => (
        // biome-ignore lint/a11y/noLabelWithoutControl: the field is the control
        <label>
          {t(`${kind}.${part}`)}
          <Field
            class={kind === 'note' && i === 0 ? '' : 'mono'}
            required={i === 0}
            placeholder={t(`${kind}.${part}.example`)}
            value={texts[i]}
            onInput={({ target }: Event) => setDraft(JSON.stringify(texts.with(i, (target as HTMLInputElement).value)))}
          />
        </label>
      ))}
      <div class="buttons">
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {t(`${kind}.save`)}
        </button>
        <Button label={t('cancel')} onClick={() => setDraft('')} />
        <Problem of={problem} />
      </div>
    </form>
  )
}
