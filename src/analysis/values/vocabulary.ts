import { NAMES } from '../command/tools.ts'

/** Words that tools use, and that so tell nothing of a project. Any other word must be found in the repository. */

const SUBCOMMANDS = `add all apply bench bootstrap build cache check ci clean compile compose config configure coverage
  create deps dev doc docs download e2e env exec fetch fix fmt format gen generate get init install integration link
  lint list ls migrate mod package prepare pull rebuild restart restore run seed serve setup shell start status sync
  test tests tidy tool typecheck types unit up update upgrade use vendor verify vet watch work workspace workspaces
  api branch checks comment commit diff issue log pr push read-tree repo show trust view`

const FLAG_WORDS = `auto benchmem count cover coverprofile dot false json ldflags long main master native no none off on origin parallel
  quiet race short silent skip tags timeout true upstream verbose yes
  always debug default development error errors ignore info never strict warn warning warnings`

const FOLDERS = 'bin sbin usr local opt homebrew dev null tmp node_modules venv scripts target debug dist out src lib'

const ERROR_WORDS = `a about access address after against allowed already also an and any are argument arguments array
  as assert assertion assign assignable assigned async at attribute available await bad be because been before
  binary block bool boolean bound broken busy but by bytes call callable called can cannot can't cast caught change
  changes character class closed code column command compatible compilation configuration conflict connect connection
  const constant constructor contain contains context convert corresponding could couldn't current data database date
  declaration declarations declare declared default define defined definition denied dependencies dependency deprecated
  detected dict did didn't directory do does doesn't duplicate during element empty end entry enum environment eof equal
  err errno error errors exactly exceeded exception executable execute exist exists exit exited expect expected export
  exported exports expression extension fail failed failing failure fatal field file files find first flag float folder
  for forbidden formatted formatting found from function generated given got has have here identifier if illegal
  implement implicitly import imported imports in incompatible incorrect indent index initialized input installed
  instance instead int integer interface internal into invalid is isn't issues it item items iterable its key keyword
  kind known least length level library like line lines literal load loaded local locate lock locked lockfile loop main
  make many match matches matching may maybe mean member memory method mismatch mismatched missing module modules more
  must mutable name named namespace need needed needs never new nil non nonetype not nothing null number object of old
  one only open operand operation operator option options or other out outdated output outside overload packages panic
  parameter parse parsing path pattern permission please pointer port positional possibly present problem problems
  process program project promise properties property provided range read reading ready received recognized redeclared
  reference refused relative repository request require required requires resolve resolved result return returned
  returns root rule running runtime same scope script server service set should signature since socket some source
  specified stale statement static str string struct such support supported symbol syntax system table takes task than
  that the there this timed to token too top trait try trying tuple type unable uncaught undeclared undefined
  unexpected unhandled unknown unreachable unrecognized unresolved unsupported unused usage used user using valid value
  values variable version void want warning was were when where which while will with within without would write
  wrong http https os yet you your zero
  absolute additional ahead always another assigning assignment assumed avoid base behind better body branch calls case
  cause caused check checked child clean commit comment comparison complete complex complexity condition confusing
  consider contents conversion correct created dead deleted different directly disabled doc each either else emitted
  enabled enough evaluated every excessive existing explicit explicitly extra few following functions further
  general global handle handled hook ignored implicit included incomplete inferred inside intentional just large
  later leading left less limit listed long longer manually marked max maximum methods might minimum mistake
  modified multiple names necessary neither nested next nor omit order organized original overlap overlaps override
  parameters parent part passed potential prefer preferred previous private public push quotes reached redundant
  referenced refs rejected remote remove removed replace replaced requested rest right safe safely second short side
  simplified single skipped small sorted space specifies specify started statements still stopped style successful
  sufficiently sure their them then these they those thrown time trailing two unchecked under unnecessary unsafe
  unsorted updated updates uses very via way we what whitespace whose why wrapped written`

const OF_COMMANDS = new Set([...NAMES, SUBCOMMANDS, FLAG_WORDS, FOLDERS].join(' ').split(/\s+/))
const OF_ERRORS = OF_COMMANDS.union(new Set(ERROR_WORDS.split(/\s+/)))

export const isCommandWord = (word: string): boolean => OF_COMMANDS.has(word.toLowerCase())
export const isErrorWord = (word: string): boolean => OF_ERRORS.has(word.toLowerCase())
