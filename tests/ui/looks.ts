/** What would spoil a page for a reader: text that is faint or lies off screen, and words that are not for people. */
async function flawsIn(app) {
  await app.locator('h1').waitFor()
  await app.locator('[aria-busy="true"]').first().waitFor({ state: 'detached' })
  return app.evaluate(root => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })
    const luminance = colours => {
      for (const colour of ['white', ...colours]) {
        canvas.fillStyle = colour
        canvas.fillRect(0, 0, 1, 1)
      }
      const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(value =>
        value <= 10 ? value / 3294 : ((value / 255 + 0.055) / 1.055) ** 2.4,
      )
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
    }
    const layersOf = element =>
      element
        ? [...layersOf(element.parentElement ?? element.getRootNode().host), getComputedStyle(element).backgroundColor]
        : []
    const flaws = []
    const edge = root.getBoundingClientRect().right
    for (const element of root.querySelectorAll('*')) {
      const text = [...element.childNodes]
        .flatMap(node => node.data ?? [])
        .join('')
        .trim()
      if (!text || element.closest('[aria-disabled="true"]')) continue
      const layers = layersOf(element)
      const ratio = luminance([...layers, getComputedStyle(element).color]) / luminance(layers)
      if (Math.max(ratio, 1 / ratio) < 4.5) flaws.push(`faint: ${text}`)
      if (element.getBoundingClientRect().right > edge && !element.closest('.scrolling'))
        flaws.push(`off screen: ${text}`)
      const isOwnWord = element.matches('h2, h3, dt, th, label, .badge, .chip, .sections a, .app button:not([lang])')
      if (root.lang === 'zh-CN' && isOwnWord && !/\p{Script=Han}|^ID$/u.test(text)) flaws.push(`not Chinese: ${text}`)
      if (element.matches('h1, a') && /^[0-9a-f]{16}$/.test(text)) flaws.push(`an id as a title: ${text}`)
      if (/\b(?:L[012]|NaN|(?<!properties of )undefined|1970)\b/.test(text)) flaws.push(`not for people: ${text}`)
    }
    return flaws
  })
}

/** The flaws of every section, and of the first item of each. */
export async function flawsEverywhere(app) {
  const flaws = await flawsIn(app)
  const follow = async link => {
    // A real click waits for two frames, which adds up.
    await link.dispatchEvent('click')
    flaws.push(...(await flawsIn(app)))
  }
  for (const link of await app.locator('.sections a').all()) {
    await follow(link)
    const first = app.locator('.row .title').first()
    if ((await first.count()) > 0) await follow(first)
  }
  return flaws
}

export function isDark(app) {
  return app.evaluate(root => Number(/\d+/.exec(getComputedStyle(root).color)) > 128)
}

/** Between them, both themes, both languages and both widths. */
export const LOOKS = [
  { colorScheme: 'light', locale: 'en-US', viewport: { width: 390, height: 800 } },
  { colorScheme: 'dark', locale: 'zh-CN', viewport: { width: 1200, height: 800 } },
] as const
