import { fileURLToPath } from 'node:url'
import treeSitter, { type Parser, type TreeCursor } from '@vscode/tree-sitter-wasm'
import type { Language } from './languages.ts'
import { isAtom, normalParts, normalText } from './normal.ts'
import type { Syntax } from './syntax.ts'
import { WASM_FOLDER } from './wasm.ts'

const wasmPath = (file: string): string => fileURLToPath(new URL(file, WASM_FOLDER))

await treeSitter.Parser.init({ locateFile: wasmPath })

/** WebAssembly cannot unload a grammar, so each is loaded once, like a module. */
const PARSERS = new Map<string, Promise<Parser>>()

function parserFor(grammar: string): Promise<Parser> {
  // Grammars link into one shared table, so they load one at a time.
  const parser =
    PARSERS.get(grammar) ??
    Promise.allSettled(PARSERS.values())
      .then(() => treeSitter.Language.load(wasmPath(`tree-sitter-${grammar}.wasm`)))
      .then(language => new treeSitter.Parser().setLanguage(language))
  PARSERS.set(grammar, parser)
  return parser
}

/** The source's syntax tree, without what a formatter may change. */
export async function parse(language: Language, source: string): Promise<Syntax | undefined> {
  const tree = (await parserFor(language.grammar)).parse(source)
  if (!tree) return undefined
  const cursor = tree.walk()
  try {
    return copyTree(cursor, language, source)
  } finally {
    cursor.delete()
    tree.delete()
  }
}

function copyTree(cursor: TreeCursor, language: Language, source: string): Syntax {
  const enter = (parent?: Syntax): Syntax => {
    const { nodeType: type, currentFieldName, startIndex: start, endIndex: end } = cursor
    const node = { type, field: currentFieldName ?? undefined, parent, children: [], text: '', start, end }
    parent?.children.push(node)
    return node
  }
  const root = enter()
  let node = root
  for (;;) {
    while (!isAtom(node) && cursor.gotoFirstChild()) node = enter(node)
    node.text = normalText(node, source.slice(node.start, node.end), language)
    while (!cursor.gotoNextSibling()) {
      if (!node.parent) return root
      cursor.gotoParent()
      node = node.parent
      node.children = normalParts(node, language)
    }
    node = enter(node.parent)
  }
}
