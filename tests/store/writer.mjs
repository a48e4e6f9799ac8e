// Captures logs with the built CLI until it is killed, and says each one that is stored.
import { writeSync } from 'node:fs'
import { readdir } from 'node:fs/promises'

const dist = new URL('../../dist/', import.meta.url)
const chunks = (await readdir(dist)).filter(name => name.startsWith('program-'))
const { runCommand } = Object.assign({}, ...(await Promise.all(chunks.map(name => import(new URL(name, dist))))))

function fail(problem) {
  console.error(problem)
  process.exit(1)
}

writeSync(1, 'ready\n')
for (const log of process.argv.slice(2)) {
  await runCommand(['capture', log], { cwd: process.cwd(), out: () => writeSync(1, `${log}\n`), note: fail, fail })
}
