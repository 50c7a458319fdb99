/* The English that comparing two notes rests on. Any form of a word will do: the lists are stemmed when they are loaded. */

export const wordsIn = (text: string): string[] => text.trim().split(/\s+/)

/** Grammar, and words so general that a rewording adds or drops them freely. */
export const FILLER = wordsIn(`
  a an the this that these those it its itself they them their there here i me my we us our you your he she his her one ones
  is are was were be been being am has have had having do does did done doing will would shall should must can could may
  and or but so then than as if when whenever while during where which who what how why because since otherwise else once
  of in on at to for from by with via into onto through per about around across within inside under over up
  always also just still now currently actually really simply very too any all every each both either such same own again immediately
  before after first instead rather not never no without unless avoid please remember note important sure ensure make made
  use used using run ran invoke execute get got go goes went take keep kept put set let need require want like prefer favor favour
  way thing time case user project repo repository codebase code file folder directory command flag option setting value
  live located sit reside found stored defined happen occur cause lead result mean able try seem tend
  add call write written wrote give given come new proper correct right good best better well fine anything something
`)

/** Filler that can be dropped but not exchanged: the alternatives of one line, parted by `|`, state different facts. */
export const CONTRASTS = [
  'before after | during while',
  'to into onto | from',
  'over | under',
  'and | or',
  'must need require | can may',
  'get take | set put give',
  'add | keep',
  'file | folder directory | command | flag option setting',
  'user | project',
  'all every each always | once',
].map(line => line.split('|').map(wordsIn))

/** Each line is one meaning. */
export const SYNONYMS = [
  'fail break broken broke crash error throw die dies',
  'remove delete drop discard clear wipe purge clean strip lose lost destroy erase',
  'include contain part',
  'increase raise higher bump',
  'decrease reduce lower',
  'detect notice catch caught',
  'return yield',
  'hide hidden',
  'leave left stay remain',
  'fetch download retrieve',
  'start launch boot startup begin',
  'restart reboot',
  'change edit modify update alter touch',
  'check verify validate',
  'confirm confirmation approve approval',
  'create generate produce',
  'show display print',
  'fix resolve solve repair',
  'hang freeze stuck block deadlock',
  'slow sluggish',
  'fast quick speed',
  'short concise brief terse',
  'large big huge',
  'small tiny little',
  'answer reply response respond',
  'flaky flake intermittent intermittently',
  'parallel concurrent concurrently simultaneous simultaneously',
  'manual manually hand',
  'automatic automatically auto',
  'silent silently quiet quietly',
  'limit cap maximum max throttle pace restrict',
  'ignore skip',
  'config configuration configure',
  'db database',
  'succeed pass work',
  'mock patch stub',
  'doc documentation',
  'dep dependency',
  'env environment',
  'var variable',
  'prod production',
  'dev development',
  'auth authentication authenticate',
  'app application',
  'postgres postgresql',
  'k8s kubernetes',
  'js javascript',
  'ts typescript',
  'deploy deployment ship',
  'migrate migration',
  'install installation',
  'indent indentation',
  'expire expiry expiration',
  'connect connection',
  'send sent',
  'build built',
  'rebuild rebuilt',
  'second sec',
  'minute min',
  'allow permit accept',
  'choose chose chosen pick select',
].map(wordsIn)

export const OPPOSITES = [
  'enable disable',
  'allow forbid',
  'allow deny',
  'allow reject',
  'include exclude',
  'fast slow',
  'faster slower',
  'true false',
  'sync async',
  'synchronous asynchronous',
  'public private',
  'sensitive insensitive',
  'optional mandatory',
  'increase decrease',
  'short long',
  'short verbose',
  'automatic manual',
  'absolute relative',
  'succeed fail',
  'open closed',
  'uppercase lowercase',
  'ascending descending',
  'inclusive exclusive',
].map(wordsIn)

/** Words that narrow a statement, so that a note with one says something else than a note without. */
export const QUALIFIERS = wordsIn(`
  only except some most might out down back allow fail succeed remove sometimes rarely optional off
  local remote staging production development ci integration unit e2e nightly weekly daily
  legacy old windows linux macos mac ios android mobile desktop admin internal external frontend backend read
`)

/** Each line holds choices of which a project makes one. */
export const RIVALS = [
  'tabs spaces',
  'single double',
  'npm pnpm yarn bun',
  'pip uv poetry pipenv',
  'jest vitest mocha',
  'pytest unittest',
  'rspec minitest',
  'rebase merge squash',
  'camelcase snake_case pascalcase',
  'singular plural',
].map(wordsIn)
