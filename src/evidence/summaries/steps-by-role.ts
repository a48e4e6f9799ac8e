import type { Role, Summary } from './record.ts'

/** A summary's steps by role, each file or command once. */
export function stepsByRole({ steps }: Pick<Summary, 'steps'>): { role: Role; text: string }[] {
  return (['read', 'edit', 'repair', 'verify'] as const).flatMap(role => {
    const texts = steps.filter(step => step.role === role).flatMap(step => [...step.files, step.text])
    return [...new Set(texts)].filter(Boolean).map(text => ({ role, text }))
  })
}
