import { describe, expect, test } from 'vitest'
import { LIMITS } from '../../src/base/limits.ts'
import { outlineOf, symbolsAt } from '../../src/symbols/index.ts'

const listed = async (path, source) =>
  (await outlineOf(path, source)).map(({ kind, name, startLine, endLine }) => `${kind} ${name} ${startLine}-${endLine}`)
const digests = async (path, source) => {
  const outline = await outlineOf(path, source)
  expect(outline).not.toEqual([])
  return outline.map(({ name, signature, body }) => ({ name, signature, body }))
}

const PYTHON = `# 购物车 🛒
class Cart:
    limit = 3

    @property
    def total(self):
        def add(a, b):
            return a + b
        return add(1, 2)

async def load():
    pass
`

const OUTLINES = [
  ['a.py', PYTHON, ['class Cart 2-9', 'method Cart.total 5-9', 'function load 11-12']],
  [
    'a.cjs',
    'exports.run = function () {}\nA.prototype.go = () => 1\nconst api = { get() {}, put: () => 1 }\nconst ids = rows.map(r => r.id)\nmodule.exports = { stop() {} }',
    ['function run 1-1', 'method A.go 2-2', 'method api.get 3-3', 'method api.put 3-3', 'function stop 5-5'],
  ],
  ['a.jsx', 'export default function () {\n  return <p />\n}', ['function default 1-3']],
  [
    'a.ts',
    'interface I { run(): void }\ntype T = 1\nenum E { A }\n@Tag()\nexport class C {\n  @Log\n  m() {}\n  h = () => {}\n}\nfunction f(a: 1): 1\nfunction f(a) { const g = () => a }',
    [
      'class I 1-1',
      'class T 2-2',
      'class E 3-3',
      'class C 4-9',
      'method C.m 6-7',
      'method C.h 8-8',
      'function f 11-11',
    ],
  ],
  [
    'a.tsx',
    'export const Row = memo(\n  forwardRef((p: P) => <tr />),\n)\nconst Cell = React.memo(function () {})',
    ['function Row 1-3', 'function Cell 4-4'],
  ],
  [
    'a.go',
    'package a\ntype Stack[T any] struct {\n\tn int\n}\nfunc (s *Stack[T]) Push(x T) {}\nfunc New() {}',
    ['class Stack 2-4', 'method Stack.Push 5-5', 'function New 6-6'],
  ],
  [
    'a.rs',
    '#[derive(Clone)]\nstruct P<T>(T);\nimpl<T> Debug for P<T> { fn fmt(&self) {} }\nimpl<T> Display for P<T> { fn fmt(&self) {} }\nmod tests {\n  #[test]\n  fn adds() {}\n}',
    ['class P 1-2', 'method P.fmt(Debug) 3-3', 'method P.fmt(Display) 4-4', 'function tests.adds 6-7'],
  ],
  [
    'A.java',
    'class A {\n  @Override\n  int add(int a) { return a; }\n  int add(int a, long b) { return a; }\n  enum B { X }\n}',
    ['class A 1-6', 'method A.add(int) 2-3', 'method A.add(int, long) 4-4', 'class A.B 5-5'],
  ],
  [
    'a.c',
    'typedef struct node { int n; } node_t;\nstruct node *head;\nint size(void);\nstatic char *name(int n) {\n  return 0;\n}',
    ['class node_t 1-1', 'function name 4-6'],
  ],
  [
    'a.cpp',
    'namespace n {\ntemplate <class T>\nclass S { int size() { return 0; } };\n}\ntemplate <class T> T &S<T>::top() { return t; }',
    ['class S 2-3', 'method S.size 3-3', 'method S.top 5-5'],
  ],
  [
    'A.cs',
    'namespace N;\npublic class A {\n  [Fact]\n  public int F() => 1;\n}\nrecord R(int X);',
    ['class A 2-5', 'method A.F 3-4', 'class R 6-6'],
  ],
  [
    'a.rb',
    'module M\n  class A\n    def self.make\n      new\n    end\n  end\nend',
    ['class M 1-7', 'class M.A 2-6', 'method M.A.make 3-5'],
  ],
  [
    'a.php',
    '<?php\nclass A {\n  #[Route]\n  public function f() {}\n}\nfunction g() {}',
    ['class A 2-5', 'method A.f 3-4', 'function g 6-6'],
  ],
]

describe('outlineOf', () => {
  test.concurrent.each(OUTLINES)('lists the symbols of %s', async (path, source, expected) => {
    expect(await listed(path, source)).toEqual(expected)
    expect(await outlineOf(path, `\uFEFF${source.replaceAll('\n', '\r\n')}`)).toEqual(await outlineOf(path, source))
  })

  test('passes over other languages and huge files', async () => {
    expect(await outlineOf('notes.md', '# Notes')).toBeUndefined()
    expect(await outlineOf('a.py', '#'.repeat(LIMITS.sourceFileBytes + 1))).toBeUndefined()
    expect(await outlineOf('a.py', '')).toEqual([])
  })

  test('reads what it can of broken or very deep code', async () => {
    expect(await listed('a.py', 'def ok():\n    pass\n\ndef broken(:\n')).toContain('function ok 1-2')
    expect(await listed('a.js', `function sum() { return 1${' + 1'.repeat(20_000)} }`)).toEqual(['function sum 1-1'])
  })
})

describe('digests', () => {
  test.each([
    [
      'a.py',
      "def f(a,b):\n  return g(a,'it\\'s')",
      'def f(\n    a,\n    b,\n):\n    """Doc."""\n    # why\n    return g(a, "it\'s",)',
    ],
    ['a.py', 'def f():\n  x = a + \\\n    b; return x, 0XFF', 'def f():\n  x = (\n    a + b\n  )\n  return (x, 0xff,)'],
    ['a.py', 'class A():\n  x = 1', 'class A:\n  """Doc."""\n  x = 1'],
    [
      'a.js',
      "const f = x => { g({'a': 1}); return new A }",
      'const f = (x) => {\n  g({ a: 1, });\n  return (new A());\n};',
    ],
    ['a.ts', 'const f = x => a && b || c', 'const f = (x) =>\n  (a && b) /* or */ || c;'],
    [
      'a.ts',
      "type T = 'a' | 'b'\ninterface I { a: 1, b: 2 }",
      'type T =\n  | "a"\n  | "b";\ninterface I {\n  a: 1;\n  b: 2;\n}',
    ],
    ['a.ts', 'class A { x = 1\n m() {} }', 'class A {\n  x = 1;\n  m() {}\n}'],
    [
      'a.tsx',
      "const A = () => <p a='1'>one two <b /></p>",
      'const A = () => (\n  <p a="1">\n    one\n    two{" "}\n    <b />\n  </p>\n);',
    ],
    ['a.go', 'package a\nfunc f() { a(); b(1, 2) }', 'package a\nfunc f() {\n\ta()\n\tb(\n\t\t1,\n\t\t2,\n\t)\n}'],
    ['a.rs', 'fn f(a: u8) { g(|x| x + 1) }', '/// Doc.\nfn f(\n  a: u8,\n) {\n  g(|x| {\n    x + 1\n  })\n}'],
    ['a.rb', "def f; g('a'); end", 'def f\n  g("a") # why\nend'],
    ['a.php', "<?php function f() { return ['a']; }", '<?php\nfunction f()\n{\n  return ["a",];\n}'],
    ['a.c', 'int f(int*p){return *p;}', 'int\nf(int *p)\n{\n  /* why */\n  return (*p);\n}'],
  ])('%s: formatting does not count in %j', async (path, one, other) => {
    expect(await digests(path, other)).toEqual(await digests(path, one))
  })

  test.each([
    ['a.py', 'def f():\n  if a:\n    b()\n  c()', 'def f():\n  if a:\n    b()\n    c()'],
    ['a.py', 'def f(): return (a,)', 'def f(): return (a)'],
    ['a.py', 'def f(): return f"{a}"', 'def f(): return "{a}"'],
    ['a.py', 'def f(): return "a b\\n"', 'def f(): return "a  b\\n"'],
    ['a.js', 'function f() { return (a + b) * c }', 'function f() { return a + b * c }'],
    ['a.js', 'function f() { return a }', 'function f() { return\na }'],
    ['a.js', 'function f() { return `a b` }', 'function f() { return `a  b` }'],
    ['a.js', 'function f() { for (a;;) b() }', 'function f() { for (;a;) b() }'],
    ['a.ts', 'type T = { a: 1 }', 'type T = { a?: 1 }'],
    ['a.rs', 'fn f() { g() }', 'fn f() { g(); }'],
    ['a.go', 'package a\ntype T struct { a int }', 'package a\ntype T struct { a uint }'],
    ['a.rb', 'def f\n  "#{a}"\nend', "def f\n  '#{a}'\nend"],
  ])('%s: a real change to %j changes the body alone', async (path, one, other) => {
    const [[before], [after]] = [await digests(path, one), await digests(path, other)]
    expect(after.body).not.toBe(before.body)
    expect(after.signature).toBe(before.signature)
  })

  test.each(OUTLINES.filter(([, source]) => !source.includes('default')))(
    '%s: a renamed symbol keeps its digests',
    async (path, source) => {
      const before = await digests(path, source)
      const name = before.at(-1).name.split('(')[0].split('.').at(-1)
      const after = await digests(path, source.replace(new RegExp(`\\b${name}\\b`, 'g'), 'Renamed'))
      expect(after.map(({ signature, body }) => signature + body)).toEqual(
        before.map(({ signature, body }) => signature + body),
      )
    },
  )

  test('a parameter or a decorator changes the signature alone', async () => {
    const [before] = await digests('a.py', 'def f(a): pass')
    for (const source of ['def f(a, b): pass', '@cache\ndef f(a): pass']) {
      const [after] = await digests('a.py', source)
      expect([after.signature === before.signature, after.body === before.body]).toEqual([false, true])
    }
  })

  test("a class's body holds its fields and not its methods", async () => {
    const classOf = async source => (await digests('a.py', source))[0]
    const before = await classOf(PYTHON)
    expect(await classOf(PYTHON.replace('add(1, 2)', '0\n    def more(self): pass'))).toEqual(before)
    expect((await classOf(PYTHON.replace('limit = 3', 'limit = 4'))).body).not.toBe(before.body)
  })

  test('overloads keep their names when they change places', async () => {
    const methods = ['void f(int a) { a(); }', 'void f(String a) { b(); }']
    const [one, other] = await Promise.all(
      [methods, methods.toReversed()].map(list => digests('A.java', `class A { ${list.join('\n')} }`)),
    )
    expect(new Set(other)).toEqual(new Set(one))
  })
})

test('symbolsAt gives the innermost symbol of each line, once', async () => {
  const outline = await outlineOf('a.py', PYTHON)
  expect(symbolsAt(outline, [1, 5, 8, 3, 10, 99]).map(({ name }) => name)).toEqual(['Cart.total', 'Cart'])
})
