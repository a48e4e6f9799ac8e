import { createHash } from 'node:crypto'
import type { Snapshot } from '../app/browse/snapshot.ts'
import { SCRIPT, STYLE } from './assets.ts'

/**
 * One HTML file that asks for nothing else. Stored text reaches it only as packed JSON, and the page sets it as text.
 * The script follows the first part, so the overview shows while the browser still reads the others.
 */
export function renderReport(snapshot: Snapshot): string {
  const packed = Array.from(
    snapshot,
    ([name, text]) => `<script id="part-${name}" type="application/gzip">${text}</script>`,
  )
  const policy = `default-src 'none'; script-src ${sourceOf(SCRIPT)}; style-src ${sourceOf(STYLE)}; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'`
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>tmem report</title>
<style>${STYLE}</style>
</head>
<body>
<noscript>This report needs JavaScript. It makes no network request.</noscript>
<div id="report"></div>
${packed[0]}
<script>${SCRIPT}</script>
${packed.slice(1).join('\n')}
</body>
</html>
`
}

function sourceOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`
}
