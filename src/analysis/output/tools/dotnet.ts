import { thrownIn } from '../exception.ts'
import { cannotLaunch, closing, compiled, counted, failure, linted } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { problemsCounted, ranNothing } from '../readers.ts'
import { cuedRow, type Finding, type Groups, type Row, row } from '../row.ts'

/** MSBuild's layout, which MSVC shares. */
function buildMessage([message, file, line, level, rule, text]: Groups, lines: Lines, at: number): Finding {
  if (/^MSB10\d\d$/.test(rule))
    return cannotLaunch('usage', message, lines.near(at, 6, /^Switch: (\S+)/)?.[1], 'dotnet')
  const remark = { level, rule, message, text, file: /\.\w+$/.test(file) ? file : '', line }
  if (/^(?:NU|NETSDK)\d/.test(rule)) return compiled({ ...remark, nature: 'environment' })
  return /^(?:CS|FS|BC|MSB|C|LNK)\d/.test(rule) ? compiled(remark) : linted(remark)
}

function testFailure([, id]: Groups, lines: Lines, at: number): Finding {
  if (lines.text(at + 1) !== 'Error Message:') return failure(id)
  const message = lines.text(at + 2)
  const error = thrownIn(message.replace(/^([\w.]+Exception) : /, '$1: '), 'AssertionError')
  const file = lines.near(at, 30, /^at .* in (\S+):line \d+$/, /^(?:Failed|Passed)/)?.[1] ?? ''
  return failure(id, { ...error, message, files: [file] }, at + 2)
}

export const DOTNET: Row[] = [
  cuedRow('dotnet', /(?:error|warning) [A-Za-z]+\d+:/, [
    [
      /^(?:\d+>)?([^()]+?)(?:\((\d+)[\d,]*\))? ?: (?:fatal )?(error|warning) ([A-Za-z]{1,8}\d{3,5}): (.*?)(?: \[[^[\]]+proj[^[\]]*\])?$/,
      buildMessage,
    ],
  ]),
  row('dotnet', [
    [
      /^(\d{1,9}) (?:Error\(s\)|个错误)$/,
      ([, errors], lines, at) => {
        const warnings = /^(\d{1,9}) (?:Warning\(s\)|个警告)$/.exec(lines.text(at - 1))?.[1]
        return warnings || errors !== '0' ? counted(errors, warnings) : undefined
      },
    ],
    [/^Build failed with (\d{1,9}) error\(s\)(?: and (\d{1,9}) warning)?/, problemsCounted],
    [/^Failed (\S.*) \[[^[\]]+ m?s\]$/, testFailure],
    [
      /^(?:(?:Passed|Failed)! +- Failed|Test summary: total: \d+, failed): +(\d{1,9}), (?:Passed|succeeded): +(\d{1,9}), [Ss]kipped: +(\d{1,9})/,
      ([, bad, good, skipped]) => closing(Number(good), Number(bad), Number(skipped)),
    ],
    [/^No test (?:is available|matches the given)/, ranNothing],
  ]),
]
