import type { Shelf } from '../../app/browse/shapes.ts'
import type { PackedItem, Parts } from '../../app/browse/snapshot.ts'
import { finderOf } from './finder.ts'

/** The memory from the page's own parts. Each is unpacked when it is first needed. */
export function packedShelf(): Shelf {
  const isRead = new Promise(resolve => addEventListener('DOMContentLoaded', resolve))
  const unpacked = new Map<keyof Parts, Promise<unknown>>()
  let finder: Promise<Shelf['findWork']> | undefined

  async function unpack(name: keyof Parts): Promise<unknown> {
    if (name !== 'front') await isRead
    const text = atob(document.getElementById(`part-${name}`)?.textContent ?? '')
    const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i))
    return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream('gzip'))).json()
  }
  function part<Name extends keyof Parts>(name: Name): Promise<Parts[Name]> {
    if (!unpacked.has(name)) unpacked.set(name, unpack(name))
    return unpacked.get(name) as Promise<Parts[Name]>
  }
  async function item(id: string): Promise<PackedItem | undefined> {
    const number = (await part('contents')).ids.findIndex(ids => ids.includes(id))
    return number < 0 ? undefined : (await part(number)).find(({ row }) => row.id === id)
  }
  async function workFinder(): Promise<Shelf['findWork']> {
    const parts = await Promise.all(Array.from({ length: (await part('contents')).work }, (_, number) => part(number)))
    return finderOf(parts.flat())
  }

  return {
    overview: async () => (await part('front')).overview,
    front: async () => (await part('front')).front,
    lessons: () => part('lessons'),
    tasks: () => part('tasks'),
    changes: () => part('changes'),
    partners: () => part('partners'),
    hints: async (start, most) => (await part('hints')).slice(start, start + most),
    item,
    async work(id) {
      const row = (await item(id))?.row
      return row && 'branch' in row ? row : undefined
    },
    async findWork(text, most) {
      finder ??= workFinder()
      return (await finder)(text, most)
    },
  }
}
