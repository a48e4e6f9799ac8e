import type { VNode } from 'preact'
import type { PartnerGroup } from '../../app/browse/shapes.ts'
import { type Address, hashOf } from '../address.ts'
import { useAnswer, useUi } from '../context.ts'
import { Heading, Loaded, Paged } from '../parts/basics.tsx'
import { SearchBox } from '../parts/search-box.tsx'
import { Path } from '../parts/text.tsx'

export function PartnersPage({ at }: { at: Address }): VNode {
  const { t, navigation } = useUi()
  const { q: text = '', page = 1 } = at
  const filter = (text: string): void => navigation.go(hashOf({ view: at.view, q: text }), { replace: true })
  return (
    <>
      <Heading about={t('about.partners')}>{t('page.partners')}</Heading>
      <SearchBox label={t('filterByPath')} text={text} onText={filter} />
      <Loaded asked={useAnswer('partners', { text, page })}>
        {groups => (
          <Paged page={groups} none={t(text ? 'noSuchPartners' : 'noPartners')}>
            {rows => <PartnerGroups groups={rows} />}
          </Paged>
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
            <p class="spread">
              <Path path={path} />
              <span class="meta">{t('sharedCommits', { shared, n: commits })}</span>
            </p>
          ))}
        </li>
      ))}
    </ul>
  )
}
