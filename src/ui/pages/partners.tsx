import type { VNode } from 'preact'
import type { PartnerGroup } from '../../app/browse/shapes.ts'
import { type Address, hashOf } from '../address.ts'
import { useAnswer, useUi } from '../context.ts'
import { Empty, Heading, Loaded, Pager } from '../parts/basics.tsx'
import { SearchBox } from '../parts/search-box.tsx'
import { Path } from '../parts/text.tsx'
import { sectionWords } from '../words/names.ts'

export function PartnersPage({ at }: { at: Address }): VNode {
  const { t, navigation } = useUi()
  const { text = '', page = 1 } = at
  const filter = (text: string): void => navigation.go(hashOf({ view: at.view, text }), { replace: true })
  return (
    <>
      <Heading about={sectionWords(t, 'partners')?.about}>{t('Partner files')}</Heading>
      <SearchBox label={t('Filter by path')} text={text} onText={filter} />
      <Loaded asked={useAnswer('partners', { text, page })}>
        {groups => (
          <>
            {groups.total > 0 ? (
              <PartnerGroups groups={groups.rows} />
            ) : (
              <Empty>
                {text
                  ? t('No such file has partners.')
                  : t('No files change together often enough in Git’s history yet.')}
              </Empty>
            )}
            <Pager of={groups} at={at} />
          </>
        )}
      </Loaded>
    </>
  )
}

export function PartnerGroups({ groups }: { groups: PartnerGroup[] }): VNode {
  const { t } = useUi()
  return (
    <ul class="rows">
      {groups.map(({ file, commits, partners }) => (
        <li key={file} class="partners">
          <b>
            <Path path={file} />
          </b>
          {partners.map(({ path, shared }) => (
            <p>
              <Path path={path} />
              <span class="soft">
                {t('in {shared} of its last {n} commits', { shared, n: commits })}
                <span class="meter">
                  <span style={{ width: `${(100 * shared) / commits}%` }} />
                </span>
              </span>
            </p>
          ))}
        </li>
      ))}
    </ul>
  )
}
