import { execFileSync } from 'node:child_process'

const TIMER = `
  for (const [program, ...args] of JSON.parse(process.argv[1])) {
    const start = performance.now()
    const { stdout } = require('node:child_process').spawnSync(program, args, { encoding: 'utf8', maxBuffer: Infinity })
    console.log(JSON.stringify({ ms: performance.now() - start, stdout }))
  }`

/** Times commands from a small process. A large parent, or extra certificates to load, would pad every start. */
export function timeSpawns(commands: string[][], cwd?: string): { ms: number; stdout: string }[] {
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined }
  const lines = execFileSync(process.execPath, ['-e', TIMER, JSON.stringify(commands)], {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
  })
  return lines
    .trim()
    .split('\n')
    .map(line => JSON.parse(line))
}
