import { launch, stated } from '../readers.ts'
import { cuedRow, type Finding, type Groups, type Row, type Rule } from '../row.ts'

/** What shells and the C library say, in the languages that they are most often set to. */
const NO_COMMAND =
  '(?:command )?not found|未找到命令|找不到命令|命令找不到|コマンドが見つかりません|명령어?[를을] 찾을 수 없\\S*|(?:Befehl|Kommando) nicht gefunden|commande introuvable|orden no encontrada|no se encontró la orden|comando (?:não encontrado|non trovato)|команда не найдена'
const NO_FILE =
  '[Nn]o such file or directory|没有那个文件或目录|沒有此一檔案或目錄|そのようなファイルやディレクトリはありません|그런 파일이나 디렉터리가 없습니다|Datei oder Verzeichnis nicht gefunden|Aucun fichier ou dossier de ce (?:type|nom)|No existe el (?:archivo|fichero) o el directorio|Arquivo ou diretório inexistente|File o directory non esistente|Нет такого файла или каталога'
const DENIED =
  'Permission denied|cannot execute.*|Is a directory|权限不够|拒絕不符權限的操作|許可がありません|허가 거부|Keine Berechtigung|Permission non accordée|Permiso denegado|Permissão negada|Permesso negato|Отказано в доступе'

const COLON = '(?: ?: |：\\s?)'
const LINE = '(?:\\S{1,8} )?\\d+(?: 行|번째 줄|번 줄)?'

/** How a shell or a script signs its complaint: `bash: line 1: `, `sh: 1: `, `./run.sh: 行 3: `, `zsh:cd:1: `. */
const SIGNED = `^(?:(?:\\S*/)?-?(?:(?:ba|da|z|k)?sh|env)(?:${COLON}${LINE})?|\\S+?${COLON}${LINE}|(?:\\(eval\\)|zsh)(?::[a-z.]+)?:\\d+)${COLON}(?:(?:exec|eval|-c|cd|source)${COLON})?`

function signed(rest: string, category: string): Rule {
  return [new RegExp(SIGNED + rest), launch(category)]
}

/** A program such as `ls` or `grep` says so and goes on, so this fails nothing. */
function missingOperand([message, program, quoted, bare]: Groups): Finding {
  const missing = quoted || bare
  return {
    error: { category: 'no-such-file', message, text: missing, missing, program, nature: 'launch', weight: 'aside' },
  }
}

export const SHELL: Row[] = [
  cuedRow(
    'shell',
    new RegExp(
      `sh ?[:：]|env:|exec: |\\d: |not recognized|Cannot find path|cannot be loaded|^(?:Segm|Abor|Bus|Illegal)|不是内部|无法将|${NO_COMMAND}|${NO_FILE}|${DENIED}`,
    ),
    [
      // What a shell's own start-up files complain of is no command's doing.
      [/^(?:\S*\/)?(?:\.(?:bash|zsh)(?:rc|env)|\.(?:bash_|z)?profile|profile\.d\/\S+?):.*$/, () => ({})],
      [/^.{0,200}?\bexec: "([^"]+)": executable file not found/, launch('command-not-found')],
      signed('command not found: (\\S+)$', 'command-not-found'),
      signed(`([^\\s:：]+)${COLON}(?:${NO_COMMAND})\\.?$`, 'command-not-found'),
      signed('permission denied:(?: (.+))?$', 'permission-denied'),
      signed(`([^:：]+)${COLON}(?:${DENIED})$`, 'permission-denied'),
      signed('no such file or directory: (.+)$', 'no-such-file'),
      signed(`['‘"“]?([^:：'’"”]+?)['’"”]?${COLON}(?:${NO_FILE})$`, 'no-such-file'),
      signed("(?:can't cd to|cannot open) ([^:]+)", 'no-such-file'),
      signed('([^:]+): [^:]+: bad interpreter', 'bad-interpreter'),
      signed('no matches found: (.+)$', 'no-match'),
      [new RegExp(`^([^\\s:：]+)${COLON}(?!not found)(?:${NO_COMMAND})$`), launch('command-not-found')],
      [
        /^(?:\S+ ?: )?(?:The term |无法将)?['“]([^'”]+)['”](?: is not recognized as (?:the|an?) (?:name|internal)| 不是内部或外部命令|项识别为)/,
        launch('command-not-found'),
      ],
      [/^\S+ ?: Cannot find path '([^']+)' because/, launch('no-such-file')],
      [/^\S+ ?: File (.+?) cannot be loaded/, launch('permission-denied')],
      [
        /^(?:\S*sh|\(eval\)): ?(?:(?:-c|eval): )?(?:line )?\d+: ([Ss]yntax error.*|unexpected EOF.*|parse error.*|unmatched .*|bad (?:pattern|substitution).*)$/,
        stated('crashed', 'parse'),
      ],
      [
        /^(?:\S+: line \d+: +\d+ )?(Segmentation fault|Aborted|Bus error|Illegal instruction)(?: +\(core dumped\).*| {2}.*)?$/,
        stated('crashed', 'signal'),
      ],
      [
        new RegExp(
          `^(?![\\w.]*(?:[Ee]rror|ERROR|fatal|warning|make))([a-z][\\w.-]*)${COLON}(?:[^:：'‘]{1,30}['‘]([^'’]+)['’][^:：]{0,20}|(?:can't read )?([^\\s:：]+)(?:: open)?)${COLON}(?:${NO_FILE})(?: \\(os error 2\\))?$`,
        ),
        missingOperand,
      ],
    ],
  ),
]
