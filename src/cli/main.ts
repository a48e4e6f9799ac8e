import { printable } from '../base/text.ts'
import { runCommand } from './program.ts'

const READS_MUCH = ['init', 'capture', 'replay', 'summarize', 'evaluate', 'report']

export async function main(argv: string[]): Promise<void> {
  if (READS_MUCH.includes(argv[0] ?? '')) {
    // Left alone, V8 lets the garbage of a long log or a large store grow to several times what is in use.
    process.getBuiltinModule('node:v8').setFlagsFromString('--semi-space-growth-factor=1')
  }
  const note = (text: string): void => void process.stderr.write(`${printable(text)}\n`)
  await runCommand(argv, {
    cwd: process.cwd(),
    out: text => void process.stdout.write(`${text}\n`),
    note,
    fail(text) {
      process.exitCode = 1
      note(`tmem: ${text}`)
    },
    confirm: process.stdin.isTTY && process.stderr.isTTY ? confirm : undefined,
  })
}

async function confirm(question: string): Promise<boolean> {
  const { createInterface } = await import('node:readline/promises')
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '')
  terminal.close()
  return /^y(?:es)?$/i.test(answer.trim())
}
