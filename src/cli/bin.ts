#!/usr/bin/env node
// Old Nodes must be able to parse this file: no static import, top-level await or optional chaining.

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)

if (major >= 24 || (major === 22 && minor >= 19)) {
  process.getBuiltinModule('node:module').enableCompileCache()
  process.stdout.on('error', endOnClosedPipe)
  import('./main.ts').then(cli => cli.main(process.argv.slice(2)))
} else {
  console.error(`tmem: needs Node 22.19+ or 24+, and this is Node ${process.versions.node}. Install a newer Node.`)
  process.exitCode = 1
}

/** A reader such as `head` may leave before the output ends. */
function endOnClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') {
    console.error(`tmem: cannot write the output: ${error.message}`)
    process.exitCode = 1
  }
  process.exit()
}
