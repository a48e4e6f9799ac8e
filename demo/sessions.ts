import { bash, type Call, edit, hintsIn, type Reply, read } from '../tests/support/model.ts'

type Session = [task: string, replies: Reply[]]

export const FIRST_SESSION: Session = [
  'Fix the cart total',
  [
    bash('npm test'),
    bash('ls'),
    read('README.md'),
    bash('bin/test'),
    bash('grep -rl generated/prices --include=*.js .'),
    read('package.json'),
    bash('npm run generate'),
    bash('bin/test'),
    read('src/cart.js'),
    edit('src/cart.js', 'cart.rows', 'cart.items'),
    bash('bin/test'),
  ],
]

/** From here on, the model knows nothing of the project but what a hint in its request says. */
function fromHint(kind: string, pattern: RegExp, act: (found: string) => Call): Reply {
  return request => {
    const found = pattern.exec(hintsIn(request, kind).at(-1) ?? '')?.[1]
    if (!found) throw new Error(`The model was given no ${kind} hint`)
    return act(found)
  }
}

const runTests = fromHint('env_facts', /test: `(.*?)`/, bash)

export const SECOND_SESSION: Session = [
  'Shorten the price labels to "ct". A price of 0 reads "free". Leave src/legacy.js alone: the old tills still load it.',
  [read('src/label.js'), edit('src/label.js', "'cents'", "'ct'")],
]

export const THIRD_SESSION: Session = [
  'Continue',
  [
    fromHint('handoff', /not committed: (\S+)/, read),
    fromHint('handoff', /A price of 0 reads "(\w+)"/, word =>
      edit('src/label.js', '  return [', `  if (price === 0) return '${word}'\n  return [`),
    ),
    fromHint('cochange_hint', /^- (\S+)/m, read),
    edit('docs/prices.md', 'cents', 'ct'),
    runTests,
    fromHint('repair', /(npm run generate)/, bash),
    runTests,
  ],
]
