/* The English that comparing prose rests on. The lists are stemmed on loading, so they need only the forms that the stemmer keeps apart. */

export const wordsIn = (text: string): string[] => text.trim().split(/\s+/)

/** Words that a trimmed copy of a sentence may drop or exchange. */
export const GRAMMAR = wordsIn(`
  a an the this that these those it its they them their there here i my we us our you your one
  is are was were be been being has have had do does did will would should must can could may
  and or but so then than as if when whenever while which who what how why because since otherwise
  of in on at to for from by with via into through per about under over up
  always also just any all every each both such before after instead not never no unless avoid prefer important note
`)

/** Words so general that a rewording adds or drops them freely. */
export const FILLER = wordsIn(`
  itself me he she his her ones am having done doing shall during where else once onto around across within inside
  still now currently actually really simply very too either same own again immediately first rather without please remember sure ensure make made
  use used using run ran invoke execute get got go goes went take keep kept put set let need require want like favor favour
  way thing time case user project repo repository codebase code file folder directory command flag option setting value
  live located sit reside found stored defined happen occur cause lead result mean able try tried seem tend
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

/** The stemmer would merge each of these with a word of another meaning: "important" with "import", "container" with "contain". */
export const UNSTEMMED = [
  'important importantly',
  'optional optionally',
  'container containers',
  'product products',
  'developer developers',
  'generic generics',
  'general generally',
  'exception exceptions',
  'integrity',
  'projection projections',
  'responsive',
  'responsible responsibility responsibilities',
  'applicable',
  'locale locales localized localization',
  'locator locators',
  'executable executables',
  'valid',
  'reducer reducers',
  'resolver resolvers',
  'controller controllers',
  'operator operators',
  'author authors',
  'identity identities',
  'positive',
  'liveness',
  'ios',
].map(wordsIn)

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
  'succeed succeeded pass work',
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

/** Words that narrow a statement, so that a sentence with one says something else than a sentence without. */
export const QUALIFIERS = wordsIn(`
  only except some most might out down back allow fail succeed remove sometimes rarely optional off
  local remote staging production development ci integration unit e2e nightly weekly daily
  legacy old windows linux macos mac ios android mobile desktop admin internal external frontend backend read
`)
