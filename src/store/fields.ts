import * as v from 'valibot'

/** The parts of records' schemas. A pulled record is untrusted: all is bounded, and no path leaves the repository. */

export const text = (longest: number) => v.pipe(v.string(), v.maxLength(longest))
export const list = <Item extends v.GenericSchema>(item: Item, most: number) => v.pipe(v.array(item), v.maxLength(most))
export const line = v.pipe(text(1000), v.regex(/^[^\n\r]*$/))
export const id = v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/))
export const time = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 43))
export const path = v.pipe(
  line,
  v.check(
    path => !/^[/\\]|^[a-z]:|(?:^|[/\\])(?:\.\.|\.git)(?:[/\\]|$)|\0/i.test(path),
    'a path leads out of the repository',
  ),
)

/** What a record that one task proved starts with. */
export const evidence = { id, taskId: id, sessionId: line, time }
