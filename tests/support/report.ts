import { gunzipSync } from 'node:zlib'

/** A report's text with its packed parts opened, so that a test can look for words in it. */
export function unpacked(html) {
  return html.replace(/(?<=type="application\/gzip">)[^<]+/g, part => String(gunzipSync(Buffer.from(part, 'base64'))))
}
