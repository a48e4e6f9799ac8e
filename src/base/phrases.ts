import { type Blanks, type BlanksOf, type Catalogue, filled } from './messages.ts'

/** What the lower layers say to a person, and the tab shows in its own language. Hints store these ids. */
export const PHRASES = {
  whyEdited: ['The task edited {files}.', '任务编辑了 {files}。'],
  whyCompacted: ['DSH compacted the session.', 'DSH 压缩了这个会话。'],
  whyNewTree: ['The session moved into a worktree that is not set up yet.', '会话进入了尚未准备好的工作树。'],
  whyUntold: ['The model had not been told of the commands that work here.', '模型还不知道这里的可用命令。'],
  whyPlace: [
    'The session reached a place where programs are run in a way of their own.',
    '会话来到了一个有特殊运行方式的位置。',
  ],
  whyOpen: ['Earlier work is still open.', '之前的工作还没有完成。'],
  whyOldFailure: ['A run showed failures that an earlier session had seen too.', '这些失败以往的会话也遇到过。'],
  whyCameTo: ['The task came to {files}.', '任务涉及了 {files}。'],
  whyEverywhere: ['It holds for the whole repository.', '它适用于整个仓库。'],
  whyWrongPath: ['A path was not found that an earlier task had also sought.', '以往的任务也找错过这个路径。'],
  whyAsked: ['The prompt quotes an error that an earlier prompt quoted.', '以往的提问也引用过这个报错。'],
  whyMet: ['The prompt quotes an error that an earlier task met.', '提问引用了以往任务遇到过的报错。'],
  whyNamed: ['The prompt names its files.', '提问中提到了它涉及的文件。'],
  whyMended: ['“{command}” failed with an error that was mended before.', '“{command}”的这个报错以前解决过。'],
  whyGenerated: ['“{command}” failed on a file that a command writes.', '“{command}”因一个由命令生成的文件而失败。'],
  whyRules: ['These rules fired, and were mended before: {rules}.', '这些规则以前修复过：{rules}。'],

  pathGone: ['{path} is gone', '{path} 已不存在'],
  textGone: ['{path} no longer has the edited text', '{path} 中已没有当时改动的内容'],
  tooLarge: ['{path} changed, and is too large to parse', '{path} 已改变，且过大而无法解析'],
  symbolGone: ['{name} is gone from {path}', '{path} 中已没有 {name}'],
  signatureChanged: ['the signature of {name} in {path} changed', '{path} 中 {name} 的签名已改变'],
  bodyChanged: ['the body of {name} in {path} changed', '{path} 中 {name} 的实现已改变'],

  noteLength: [
    'A note has 1 to {most} characters, and this one has {n}.',
    '笔记应为 1 到 {most} 个字符，这一条有 {n} 个。',
  ],
  notePaths: ['A note has up to {most} paths, not {n}.', '一条笔记最多 {most} 个路径，这一条有 {n} 个。'],
  noteSecret: [
    'That note seems to hold a secret, which tmem never stores. Say where it is kept instead.',
    '这条笔记似乎含有密钥，tmem 不会保存密钥。请改为说明它存放在哪里。',
  ],
  noteGlob: [
    '{glob} is no path for a note: {fault}. Give one such as "src/db/**".',
    '{glob} 不能用作笔记的路径。请给出仓库内的简单路径，例如 "src/db/**"。',
  ],
  pinLength: ['A fact is a command of 1 to {most} characters.', '命令应为 1 到 {most} 个字符。'],
  pinFolder: ['{folder} is no folder of this repository.', '{folder} 不是此仓库中的目录。'],
  pinSecret: [
    'That command seems to hold a secret, which tmem never stores. Name a variable such as $TOKEN in its place.',
    '这条命令似乎含有密钥，tmem 不会保存密钥。请改用 $TOKEN 之类的变量。',
  ],
  pinRisk: [
    'The command {risk}, and tmem never offers such a one. Put it in a script of the repository, and pin that.',
    'tmem 不会推荐可能造成损害的命令。请把它写进仓库里的脚本，再固定那个脚本。',
  ],
  isOff: [
    'tmem is off in this repository, and stores nothing. Run "tmem on" to resume.',
    'tmem 在此仓库已关闭，不会保存任何内容。请先开启。',
  ],
  noRepository: [
    '{folder} is not in a Git repository. tmem keeps its memory with one: run "git init" first.',
    '{folder} 不在 Git 仓库中。tmem 的记忆随仓库保存，请先运行“git init”。',
  ],
  locked: [
    'The store is locked by another process. Try again when it is done.',
    '存储被另一个进程锁定，请等它结束后再试。',
  ],
  readOnly: [
    'The store is read-only. Check the permissions of tmem/ in Git’s folder.',
    '存储是只读的。请检查 Git 目录中 tmem/ 的权限。',
  ],
  diskFault: [
    'The store could not be read or written (disk I/O error; the disk may be full). What was stored before is safe.',
    '无法读写存储（磁盘可能已满）。之前保存的内容不受影响。',
  ],
  corrupt: ['The store is corrupt. It will be set aside and rebuilt.', '存储已损坏，将被移到一旁并重建。'],
  diskFull: [
    'The disk is full, so nothing new was stored. What was stored before is safe.',
    '磁盘已满，新内容未保存。之前保存的内容不受影响。',
  ],
  unopened: [
    'The store cannot be opened. Check the permissions of tmem/ in Git’s folder.',
    '无法打开存储。请检查 Git 目录中 tmem/ 的权限。',
  ],
  noFolder: ['DSH knows no folder for this session.', 'DSH 不知道这个会话的工作目录。'],
  lost: [
    'The connection to DSH is lost. Check that it is still running.',
    '与 DSH 的连接已断开，请检查它是否仍在运行。',
  ],
  unserved: [
    'DSH does not pass this tab’s requests on to tmem. Hints work without it, and “tmem report” shows the memory.',
    'DSH 没有把此标签页的请求转给 tmem。提示不受影响，可用“tmem report”查看记忆。',
  ],
} as const satisfies Catalogue

export type PhraseId = keyof typeof PHRASES

export interface Phrase {
  id: PhraseId
  blanks?: Blanks
}

/** Plain text is shown as it is, in any language: an older release stored English, and so do other programs' faults. */
export type Sentence = Phrase | string

export function phrase<Id extends PhraseId>(id: Id, ...[blanks]: BlanksOf<(typeof PHRASES)[Id]>): Phrase {
  return { id, ...(blanks && { blanks }) }
}

export function english(sentence: Sentence): string {
  return typeof sentence === 'string' ? sentence : filled(PHRASES[sentence.id][0], sentence.blanks)
}
