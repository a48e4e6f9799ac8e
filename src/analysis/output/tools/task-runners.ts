import { gaveUp, lacks, launch, passed } from '../readers.ts'
import { cuedRow, type Row, row } from '../row.ts'

/** Programs that run others. Their closing line says nothing of the cause. */
export const TASK_RUNNERS: Row[] = [
  row('task-runner', [
    [
      /^(?:mise ERROR no task |error: [Jj]ustfile does not contain recipes? `|task: Task "|(?:x|×) Could not find task `|Don't know how to build task '|NX +Cannot find configuration for task )([^\s`"']+)/,
      launch('missing-script'),
    ],
    [
      /^(?:(?:mise )?ERROR +(?:task|run) failed|Failed: +\S+#|error: [Rr]ecipe `[^`]+` failed|task: Failed to run task|NX +Running targets? .* failed|(?:rake|rails|bin\/rails) aborted!|evaluation failed :\(|Process completed with exit code [1-9]|ERROR: Job failed|ERROR: command finished with error|mise ERROR (?:Run with --verbose|Version: )|Script .* returned with error code).*$/,
      gaveUp,
    ],
    [/^mise ERROR Config files? .*not trusted.*$/, lacks('untrusted', 'the config is not trusted')],
    [/^Tasks: +(\d+) successful, (\d+) total$/, groups => (groups[1] === groups[2] ? passed() : gaveUp(groups))],
    [/^(?:NX +Successfully ran targets? |congratulations :\))/, passed],
  ]),
  cuedRow('git-hook', /\.{4}[PF]|^husky|^- files|^\[FAILED|^✖ /, [
    [
      /^(?:husky - [\w-]+ (?:script failed|hook exited)|\[FAILED\] |✖ [a-z].* (?:\[FAILED\]|failed without output)).*$/,
      gaveUp,
    ],
    [/^[^.]+\.{4,}Passed$/, passed],
    [/^[^.]+\.{4,}Failed$/, gaveUp],
    [/^- files were modified by this hook$/, () => ({ rewroteFiles: true })],
  ]),
]
