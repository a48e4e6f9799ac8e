// A DSH plugin that writes down what the normaliser makes of a live session.
import { appendFileSync } from 'node:fs'
import { Normaliser } from '../../src/sessions/normaliser.ts'

export function apply(ctx, { file }) {
  let normaliser
  const record = items => appendFileSync(file, items.map(item => `${JSON.stringify(item)}\n`).join(''))
  ctx.on('session/event', (session, event) => {
    normaliser ??= new Normaliser(session.header)
    record(normaliser.push(event))
  })
  ctx.on('tools/post-execute', (exec, result, next) => {
    record(normaliser.fromHook(exec, result))
    return next()
  })
}
