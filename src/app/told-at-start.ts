import { DEFAULT_CONFIG } from '../engine/config.ts'
import { Engine } from '../engine/engine.ts'
import type { Memory } from '../engine/memory.ts'
import { pathsUnder } from '../git/repo-paths.ts'

/** The blocks that a new session gets with a first prompt that names nothing. */
export async function toldAtStart(memory: Memory, config = DEFAULT_CONFIG): Promise<string[]> {
  const { root } = memory.repo
  const prompt = { type: 'prompt', id: 'first', text: 'Continue', time: Date.now() } as const
  const engine = new Engine(
    { id: 'new', cwd: root, startedAt: prompt.time, isSubagent: false },
    pathsUnder(root),
    config,
  )
  const hints = await engine.adviseOnPrompt(memory, engine.addPrompt(prompt), prompt)
  return hints.map(({ text }) => text)
}
