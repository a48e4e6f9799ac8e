/** Marks the search's words wherever they show under `root`, also after a page is turned or a row opened. */
export function highlighter(root: HTMLElement): (words: string[]) => void {
  let current: string[] = []
  const paint = (): void => {
    const highlight = new Highlight()
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (!node.parentElement?.closest('.item')) continue
      for (const word of current) for (const range of rangesOf(word, node)) highlight.add(range)
    }
    CSS.highlights.set('match', highlight)
  }
  new MutationObserver(paint).observe(root, { childList: true, subtree: true })
  return words => {
    current = words
  }
}

function* rangesOf(word: string, node: Node): Generator<StaticRange> {
  const text = node.textContent?.toLowerCase() ?? ''
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
    yield new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + word.length })
  }
}
