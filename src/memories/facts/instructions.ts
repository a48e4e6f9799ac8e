import type { Tree } from '../tree.ts'

/** The host gives the model these. */
const INSTRUCTIONS = ['AGENTS.md', 'CLAUDE.md']
const ENDS_A_COMMAND =
  /^(?:[`'"*),;]|\.(?!\w)| ?[\p{sc=Han}，。；）]|\s*(?:$|[\r\n#&|])| {2}| (?:[-–—(]+ |\(|(?:to|and|or|before|after|for) ))/u

export async function instructionsIn(tree: Tree | undefined): Promise<string> {
  return (await Promise.all(INSTRUCTIONS.map(path => tree?.textOf(path)))).join('\n')
}

/** As a whole command: `npm test` is not said by `npm test:e2e` or `pnpm test`. `takesMore` lets arguments follow. */
export function saysCommand(instructions: string, command: string, takesMore: boolean): boolean {
  const pieces = instructions.split(command)
  const ending = takesMore ? /^(?![\w:.-])/ : ENDS_A_COMMAND
  return pieces
    .slice(1)
    .some((after, i) => !/[\w/-]$|\brun $/.test(pieces[i]?.slice(-5) ?? '') && ending.test(after.slice(0, 40)))
}
