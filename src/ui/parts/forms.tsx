import type { VNode } from 'preact'
import { useAction, useUi } from '../context.ts'
import { type Parent, Problem } from './basics.tsx'

type Given = (name: string) => string | undefined

export function NoteForm(): VNode {
  const { t, ask } = useUi()
  async function save(given: Given): Promise<string> {
    const path = given('path')
    await ask('note', { text: given('text') ?? '', path })
    return path ? t('Saved. It is told at the first edit there.') : t('Saved. It is told with the next prompt.')
  }
  return (
    <Form label={t('Save the note')} save={save}>
      <label class="wide">
        {t('A note for the agent')}
        <textarea
          name="text"
          rows={2}
          required
          placeholder={t('Prices are whole cents. Never use floats for money.')}
        />
      </label>
      <label>
        {t('Only for these files (optional)')}
        <input name="path" class="mono" placeholder="src/billing/**" spellcheck={false} autocomplete="off" />
      </label>
    </Form>
  )
}

export function PinForm(): VNode {
  const { t, ask } = useUi()
  async function save(given: Given): Promise<string> {
    await ask('pin', { command: given('command') ?? '', folder: given('folder') })
    return t('Pinned. New sessions are told it first.')
  }
  return (
    <Form label={t('Pin the command')} save={save}>
      <label class="wide">
        {t('A command that works here')}
        <input name="command" class="mono" required placeholder="npm test" spellcheck={false} autocomplete="off" />
      </label>
      <label>
        {t('Its folder (optional)')}
        <input name="folder" class="mono" placeholder="packages/web" spellcheck={false} autocomplete="off" />
      </label>
    </Form>
  )
}

/** What was typed stays where it is refused. */
function Form({ label, save, children }: Parent & { label: string; save(given: Given): Promise<string> }): VNode {
  const { run, isBusy, problem } = useAction()
  function submit(event: Event): void {
    event.preventDefault()
    const form = event.currentTarget as HTMLFormElement
    const data = new FormData(form)
    void run(async () => {
      const message = await save(name => String(data.get(name)).trim() || undefined)
      form.reset()
      return message
    })
  }
  return (
    <form class="card form" onSubmit={submit}>
      {children}
      <button type="submit" class="primary" aria-disabled={isBusy}>
        {label}
      </button>
      <Problem text={problem} />
    </form>
  )
}
