/** DSH takes a rejected plugin back by a frozen install, which fails unless pnpm's lockfile agrees with the manifest. */
import { readIfThere } from '../store/files.ts'
import { PACKAGE_NAME } from './package.ts'
import { LINK, type Profile } from './profile.ts'

const DEPENDENCIES = ['importers', '.', 'dependencies']

/** The lockfile as pnpm would write it with the link, or without the plugin. Nothing where it needs no change. */
export async function editedLockfile({ lockPath }: Profile, isLinked: boolean): Promise<string | undefined> {
  const text = readIfThere(lockPath)
  if (!text) return undefined
  const { parseAllDocuments, isMap } = await import('yaml')
  // Newer pnpm puts a document about itself first.
  const documents = parseAllDocuments(text)
  const lock = documents.at(-1)
  // pnpm itself replaces a lockfile that it cannot read.
  const project = lock?.errors.length === 0 && lock.getIn(DEPENDENCIES.slice(0, -1))
  if (!lock || !isMap(project)) return undefined
  const entry = [...DEPENDENCIES, PACKAGE_NAME]
  const isWanted = isLinked && lock.getIn(['settings', 'excludeLinksFromLockfile']) !== true
  if (isWanted ? lock.getIn([...entry, 'specifier']) === LINK : !lock.hasIn(entry)) return undefined
  if (isWanted) lock.setIn(entry, { specifier: LINK, version: LINK })
  else lock.deleteIn(entry)
  const left = lock.getIn(DEPENDENCIES)
  if (isMap(left) && left.items.length === 0) lock.deleteIn(DEPENDENCIES)
  project.flow = project.items.length === 0
  return documents.map(document => document.toString({ lineWidth: 0, flowCollectionPadding: false })).join('')
}
