import { expect, test } from 'vitest'
import { openLog } from '../../src/sessions/open.ts'
import { fileWith, readItems } from './support.ts'

const PATCH = 'diff --git a/a.py b/a.py\n-1\n+2\n'
const fenced = command => `\`\`\`bash\n${command}\n\`\`\``
const exchange = (said, reply) => [
  { role: 'assistant', content: said },
  { role: 'user', content: [{ type: 'text', text: reply }] },
]
const mini = {
  info: { submission: PATCH },
  messages: [
    { role: 'system', content: fenced('an example') },
    {
      role: 'user',
      content: '<pr_description>\nConsider the following PR description:\nSums are off\n</pr_description> Rules',
    },
    ...exchange(fenced('pytest'), '<returncode>127</returncode>\n<output>\nnot found\n</output>'),
    ...exchange(`${fenced('a')}\n${fenced('b')}`, 'One action only'),
    ...exchange(
      fenced('ls -R'),
      '<returncode>0</returncode>\n<warning>Long</warning><output_head>\na\n</output_head>…<output_tail>\nz\n</output_tail>',
    ),
    ...exchange(fenced('serve'), 'The last command <command>serve</command> timed out\n<output>\nup\n</output>'),
    ...exchange(fenced('echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT && git diff'), PATCH),
  ],
}

test('a mini-swe-agent run', async () => {
  expect(await readItems(fileWith(JSON.stringify(mini), 'run.traj.json'))).toMatchObject([
    { type: 'prompt', text: 'Sums are off' },
    { n: 1, command: 'pytest', cwd: '/testbed', output: 'not found\n', end: { code: 127 } },
    { n: 2, output: 'a\nz\n', end: { code: 0 } },
    { n: 3, output: 'up\n', end: { reason: 'timeout' } },
    { n: 4, kind: 'other' },
    { type: 'final-diff', patch: PATCH },
    { type: 'turn-end' },
  ])
})

test('a run keeps its id when saved another way, and another run has another', async () => {
  const idOf = async text => (await openLog(fileWith(text, 'run.traj.json'))).header.id
  const id = await idOf(JSON.stringify(mini))
  expect(await idOf(`\uFEFF${JSON.stringify(mini, null, 2).replaceAll('\n', '\r\n')}`)).toBe(id)
  expect(await idOf(JSON.stringify(mini).replace('pytest', 'tox'))).not.toBe(id)
})

test('a SWE-agent run', async () => {
  const window = (...lines) =>
    `[File: /repo/a.py (2 lines total)]\r\n${lines.map((l, i) => `${i + 1}:${l}\r\n`).join('')}`
  const trajectory = [
    ['search_dir "def add" src', 'Found 1'],
    ['open gone.py', 'File gone.py not found'],
    ['open a.py', window('x = 1', 'y = 1')],
    [
      'edit 2:2\ny = (\nend_of_edit\n',
      `Your proposed edit has introduced new syntax error(s).\n${window('x = 1', 'y = (')}`,
    ],
    ['edit 2:2\ny = 2\nend_of_edit\n', window('x = 1', 'y = 2')],
    [`edit 'x = 1' 'x = '"'"'a'"'"''`, window("x = 'a'", 'y = 2')],
    ["str_replace_editor create b.py --file_text 'z = 3'", 'File created successfully at: b.py'],
    ['python a.py\n', 'ok'],
    ['submit', PATCH],
  ].map(([action, observation]) => ({ action, observation, state: '{"working_dir": "/repo"}' }))
  const history = [
    { role: 'user', is_demo: true, content: 'ISSUE:\nA demonstration\nINSTRUCTIONS:' },
    { role: 'user', content: 'Preamble\nISSUE:\nSums are off\n\nINSTRUCTIONS:\nRules' },
  ]
  const info = { submission: `\r\n${PATCH.replaceAll('\n', '\r\n')}` }
  expect(await readItems(fileWith(JSON.stringify({ trajectory, history, info }), 'run.traj'))).toMatchObject([
    { text: 'Sums are off' },
    { kind: 'search', input: 'def add', cwd: '/repo' },
    { kind: 'read', path: 'gone.py', failed: true },
    { kind: 'read', path: '/repo/a.py', failed: false },
    { changes: [] },
    { changes: [{ path: '/repo/a.py', hunks: [{ oldText: 'y = 1', newText: 'y = 2' }] }] },
    { changes: [{ hunks: [{ oldText: 'x = 1', newText: "x = 'a'" }] }] },
    { changes: [{ path: 'b.py', op: 'create', hunks: [{ newText: 'z = 3' }] }] },
    { command: 'python a.py', persistent: true, end: { status: 'unrecorded' } },
    { kind: 'other' },
    { patch: PATCH },
    { type: 'turn-end' },
  ])
})

test.each([
  ['{"name":"a package"}', 'is not a DSH session log'],
  ['{"messages":[{"role":"us', 'is damaged at byte 24'],
  ['{"messages":[', 'is damaged at byte 13'],
  ['{"info":{},"messages":[{"role":"User"}]}', 'is damaged at message 1: its role'],
  ['{"messages":[oops]}', 'is damaged'],
])('%s is refused', async (text, cause) => {
  await expect(openLog(fileWith(text, 'run.json'))).rejects.toThrow(cause)
})
