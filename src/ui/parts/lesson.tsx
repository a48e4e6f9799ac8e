import type { VNode } from 'preact'
import type { Lesson } from '../../app/browse/shapes.ts'
import { useUi } from '../context.ts'
import { Badge, Fields } from './basics.tsx'
import { Command } from './command.tsx'
import { Diff } from './diff.tsx'
import { Folded, Marked, Path } from './text.tsx'

const DIFF_LINES = 6

/** What went wrong and what mends it. The title is not repeated. */
export function LessonFields({ lesson }: { lesson: Lesson }): VNode {
  const { t } = useUi()
  const { id, kind, title, error, failed, fix, folder, file, failedIn, isFileGone, stray, paths = [], fact } = lesson
  const plain = (text: string | undefined): VNode | false =>
    !!text &&
    text !== title && (
      <span class="mono verbatim">
        <Marked text={text} />
      </span>
    )
  const mend = fix?.as === 'diff' && (
    <Folded name={id} text={fix.text} lines={DIFF_LINES}>
      {shown => <Diff text={shown} />}
    </Folded>
  )
  const place = file && !fix?.text.includes(file) && <Path path={file} />
  const gone = isFileGone && <Badge tone="warn">{t('fileGone')}</Badge>
  return (
    <Fields
      rows={[
        [t('error'), plain(error)],
        [t(kind === 'edit' ? 'role.edit' : 'file'), (place || gone) && [place, ' ', gone]],
        [t(kind === 'path' ? 'sought' : 'failedCommand'), failed && !fix ? <Command text={failed} /> : plain(failed)],
        [
          t(kind === 'path' ? 'found' : kind === 'setup' ? 'runFirst' : 'fix'),
          mend || (fix && <Command text={fix.text} against={kind === 'way' ? failed : undefined} />),
        ],
        [t('stray'), plain(stray)],
        [
          t('folder'),
          failedIn === undefined
            ? plain(folder)
            : t('folderNot', { folder: folder || t('root'), other: failedIn || t('root') }),
        ],
        [t('insteadOf'), plain(fact?.insteadOf.join('\n'))],
        [t('forFiles'), plain(paths.join('\n'))],
      ]}
    />
  )
}
