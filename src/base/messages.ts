/** A message has an id, and a text in each language. `{name}` is a blank, and `one|many` is chosen by the blank `n`. */
export type Catalogue = Record<string, readonly [english: string, chinese: string]>

export type Blanks = Record<string, string | number>
type NamesIn<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | NamesIn<Rest> : never
/** As arguments: a value for each blank of either text. */
export type BlanksOf<Texts extends Catalogue[string]> = [NamesIn<Texts[number]>] extends [never]
  ? []
  : [Record<NamesIn<Texts[number]>, string | number>]

export function filled(text: string, blanks: Blanks = {}, shown: (value: number) => string = String): string {
  return (text.split('|').at(blanks.n === 1 ? 0 : -1) ?? '').replace(/\{(\w+)\}/g, (_, name) => {
    const value = blanks[name] ?? ''
    return typeof value === 'number' ? shown(value) : value
  })
}
