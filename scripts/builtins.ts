import type { Rolldown } from 'tsdown'

const IMPORT = /^import (\{[^}]+\}|[\w$]+) from ("node:[\w/]+");$/gm

/** An `import` of one of Node's modules loads all that it could export, which for `node:fs` is streams and more. */
export const cheapBuiltins: Rolldown.Plugin = {
  name: 'cheap-builtins',
  renderChunk: code =>
    code.replace(
      IMPORT,
      (_, names: string, module) =>
        `const ${names.replaceAll(' as ', ': ')} = globalThis.process.getBuiltinModule(${module});`,
    ),
}
