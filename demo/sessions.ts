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
    edit('src/cart.js', 'return cart.rows', 'if (cart.items.length == 0) return 0\n  return cart.items'),
    bash('npm run lint'),
    edit('src/cart.js', 'length == 0', 'length === 0'),
    bash('npm run lint'),
    bash('bin/test'),
  ],
]

/** The second session's model knows nothing of the project but what a hint in its request says. */
function fromHint(kind: string, pattern: RegExp, act: (found: string) => Call): Reply {
  return request => {
    const found = pattern.exec(hintsIn(request, kind).at(-1) ?? '')?.[1]
    if (!found) throw new Error(`The model was given no ${kind} hint`)
    return act(found)
  }
}

const runTests = fromHint('env_facts', /test: `(.*?)`/, bash)
const runLint = fromHint('env_facts', /lint: `(.*?)`/, bash)

export const SECOND_SESSION: Session = [
  'Shorten the price labels to "ct"',
  [
    runTests,
    fromHint('repair', /What was run first:\n(.*)/, bash),
    runTests,
    read('src/label.js'),
    edit('src/label.js', "return [price, 'cents']", "if (price == 0) return 'free'\n  return [price, 'ct']"),
    fromHint('cochange_hint', /^- (\S+)/m, read),
    edit('docs/prices.md', 'cents', 'ct'),
    runLint,
    fromHint('repair', /^\+.* (=+) 0/m, operator => edit('src/label.js', '==', operator)),
    runLint,
    runTests,
  ],
]
