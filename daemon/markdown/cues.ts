/*
 * Every English cue of verification, grouped by what it signals. Each has a phrase that it matches, then its pattern.
 * The modules that ask for a cue hold the logic, so that this file stays data.
 */

/** A side of the sentence around an anchor, in lower case and with every other code span or link as `§`. See `wording.ts`. */
export type Side = 'before' | 'after' | 'lead' | 'tail'

export interface Cue {
  example: string
  pattern: RegExp
}

export interface SidedCue extends Cue {
  side: Side
}

const cue = (example: string, pattern: RegExp): Cue => ({ example, pattern })
const on =
  (side: Side) =>
  (example: string, pattern: RegExp): SidedCue => ({ side, example, pattern })
const [before, after, lead, tail] = [on('before'), on('after'), on('lead'), on('tail')]
const { raw } = String
const re = (source: TemplateStringsArray, ...parts: string[]): RegExp => new RegExp(raw(source, ...parts))

// What a sentence says of its anchor

const NEVER = "(?:never|don'?t|do not|must not|should not|shouldn'?t|no longer)"
const ARTICLES = '(?:(?:the|a|an|any|your|our|its|file|files|folder|directory|local|real) )*'
const OTHER_ANCHORS = '(?:§,? (?:and |or )?)*'

export const MUST_BE_ABSENT = {
  neverCommit: lead('never commit the ', re`${NEVER} (?:ever )?(?:commit|check in) ${ARTICLES}$`),
  neverBringBack: lead('do not bring back ', re`${NEVER} (?:ever )?(?:bring back|re-?introduce|re-?create|re-?add|resurrect) ${ARTICLES}$`),
  mustNotBeCommitted: tail(
    ' must not be committed',
    /^ ?(?:files? |folder |directory )?(?:(?:must|should) (?:not|never) (?:be (?:committed|checked in|tracked|re-?introduced|re-?created)|come back)|is never committed)/,
  ),
  neverBringItBack: after(
    ' is gone; do not bring it back',
    re`^[^§]*${NEVER} (?:bring (?:it|them) back|(?:re-?introduce|re-?create|re-?add|restore) (?:it|them))`,
  ),
}

const THEN_ITS_NAME = raw`(?: (?:the|a|an|in|at|as|called|named|[\w-]+))?(?: [\w-]+)? ?[(:]? ?$`
const UNTIL_THE_PRESENT = raw`\b(?:(?!\b(?:now|use|see|instead|favou?r|replaced by|to)\b)[^;])*$`
const SAME_CLAUSE = raw`^[ )]*(?:(?!(?:before|after|when|if|once|until|unless|because|so|that|they|it|and|or|to|for|in|of) )[\w-]+ ){0,3}?(?:\(|[-—–:] )?`

export const PAST = {
  theOld: lead('the old ', re`\b(?:old|older|former|formerly|previous|previously|original|originally|obsolete|defunct)${THEN_ITS_NAME}`),
  removed: lead('we removed ', re`\b(?:retired|removed|deleted|dropped|renamed|replace[sd]|supersede[sd])${THEN_ITS_NAME}`),
  was: lead('it was in ', re`\b(?:was|were)${THEN_ITS_NAME}`),
  usedToBe: lead('it used to live in ', re`\b(?<!\b(?:is|are|be|and|,) )used to (?:be|live|have|use)(?: \w+){0,2}${THEN_ITS_NAME}`),
  inOldCommit: lead('that commit still has ', re`\b(?:commit|tag|revision) (?:\w+ ){0,3}(?:contains|has|had)${THEN_ITS_NAME}`),
  movedFrom: lead(
    'moved here from ',
    re`\b(?:renamed|moved|migrated|migrating|ported|extracted|switched|split|derived)(?: \w+){0,2} (?:from|off|out of)${THEN_ITS_NAME}`,
  ),
  noMore: lead('there is no ', re`\b(?:no longer(?: \w+){1,3}|no more|there(?: is|'s| are) no)${THEN_ITS_NAME}`),
  weDeleted: before('we deleted both § and ', re`\b(?:we|was|were|been|have|has) (?:deleted|removed|retired|dropped)${UNTIL_THE_PRESENT}`),
  previously: before(
    'previously, the build read ',
    re`\b(?:(?:we|it|this|they|§) used to|previously|formerly|historically|originally|before the \w+,)${UNTIL_THE_PRESENT}`,
  ),
  wasRemoved: tail(
    ' was removed',
    re`${SAME_CLAUSE}(?:was|were|has been|have been|is|are|got) (?:\w+ )?(?:removed|deleted|retired|dropped|renamed|replaced|superseded|gone|obsolete|moved|merged|split|folded)`,
  ),
  noLonger: tail(
    ' no longer exists',
    re`${SAME_CLAUSE}(?:no longer|(?:does not|doesn'?t|do not|don'?t) exist|used to (?:be|live|hold|contain))`,
  ),
  markedRemoved: tail(' (removed)', re`${SAME_CLAUSE}(?:removed|deleted|retired|gone|obsolete)(?:[).,;]|$| in\b)`),
  isNow: tail(' is now §', re`${SAME_CLAUSE}(?:is|are) now (?:called |named )?§`),
  objectOfTale: lead('pr #12 inverted ', /[\w#.]\d\)? (?:\w+ly )?\w{3,}ed (?:the )?$/),
  subjectOfTale: tail(' rejected the value', /^ (?!(?:need|feed|seed|speed|embed|exceed) )\w{3,}ed (?:§|the |an? |all |every )/),
}

const IN_ANOTHER = '(?:in|from|of) (?:that|the other|another|their|a separate|a sibling'

export const EXTERNAL = {
  upstream: before('upstream keeps it in ', /\bupstream[^;]*$/),
  inAnotherRepository: before('in the docs repo, edit ', re`\b${IN_ANOTHER}|the \S+) (?:repo|repository)\b[^;]*$`),
  inUsersProject: before(
    "the user's project has ",
    /\b(?:(?:user|consumer|customer|client)s?'s? (?:project|repo|machine|app|home|workspace)|on (?:your|the user's) machine)[^;]*$/,
  ),
  inTargetProject: before('the target project has ', /\b(?:downstream|consuming|generated|target|scaffolded) (?:project|repo|app)s?[^;]*$/),
  ofAnotherRepository: tail(
    ' in the docs repo',
    re`^[ )]*(?:\w+ )?\(?${IN_ANOTHER}|the (?!same|current|main|root)\S+) (?:repo|repository)\b(?! root)`,
  ),
  ofOthers: tail(
    " in the user's project",
    /^[ )]*(?:\w+ )?\(?(?:upstream|in (?:the user'?s|their|the consuming|the target|the generated) )/,
  ),
}

const THEN_THE_BANNED = raw`(?: (?:use|\w+ing|the|a|an|any|raw|bare|plain|direct|in|under))* ?:? ?$`
const BANNED_ACTS =
  '(?:use|call|import|run|(?:re-?)?create|(?:re-?)?add|re-?introduce|restore|commit|bring back|write|put|place|introduce|rely|reach|reference|pass|name)'

export const AVOIDED = {
  insteadOf: lead(
    'instead of ',
    re`(?:\b(?:avoid|avoiding|instead of|rather than|not|never|no|nor|without|over|unlike|forbids?|bans?|vs\.?)|❌|✗)${THEN_THE_BANNED}`,
  ),
  neverUse: lead('do not call ', re`${NEVER}(?: \w+)? ${BANNED_ACTS}(?: (?!in\b|and\b|but\b|use\b|see\b)\w+){0,4}${THEN_THE_BANNED}`),
  nothingLike: before(
    'avoid helpers such as ',
    re`(?:${NEVER}|\bavoid)\b[^;:—§]*\b(?:like|such as|e\.g\.|for example),? ${OTHER_ANCHORS}$`,
  ),
  isBanned: tail(
    ' is banned',
    /^[ )]*(?:is|are) (?:banned|forbidden|prohibited|discouraged|deprecated|not (?:used|allowed|supported|needed))/,
  ),
}

const THEN_THE_PLACE = raw`(?: [\w-]+){0,3}? ?(?:(?<=\b(?:to|into|at|under|in|as|the|a|an|[a-z]+[sd]|write|output)) ?)?[:(→]? ?$`

export const GENERATED = {
  writes: lead(
    'the build writes ',
    re`\b(?:writes?|outputs?|generates?|produces?|emits?|creates|saves|stores|dumps?|caches|downloads|builds|compiles|logs|clones|installs|persists)${THEN_THE_PLACE}`,
  ),
  writtenTo: lead(
    'reports are written to ',
    re`\b(?:written|generated|auto-generated|produced|emitted|created|saved|cached|downloaded|built|compiled|logged|cloned|installed|persisted)${THEN_THE_PLACE}`,
  ),
  theIgnored: lead('the gitignored ', re`\b(?:git-?ignored|ignored|untracked|temporary)${THEN_THE_PLACE}`),
  ignore: before('ignore § and ', re`\b(?:ignore|exclude)\b(?:[^;§]*:)? ${OTHER_ANCHORS}$`),
  isGenerated: tail(
    ' is generated',
    /^[ )]*(?:[\w-]+ )?(?:\(|[-—–:] |is |are |gets |will be )(?:\w+,? ){0,2}?(?:auto-?)?(?:generated|git-?ignored|ignored|untracked|not (?:committed|tracked|checked in)|created|built|written|build output|local[- ]only)\b/,
  ),
}

const THEN_THE_NEW = raw`(?: (?:new|empty))? ${ARTICLES}(?:(?:new|empty) )?(?:(?:\w+ )?(?:file|folder|directory|module|script) )?(?:(?:named|called|at|as) )?[:(]? ?$`

export const TEMPLATE = {
  create: lead('create a file named ', re`\b(?:create|creating|touch|make|add|adding|write|save|scaffold)${THEN_THE_NEW}`),
  nameIt: lead('copy § to ', re`\b(?:name it|named|call it|called|copy \S+ (?:to|as)|rename (?:\S+ )?to)${THEN_THE_NEW}`),
  aNew: lead('a new ', re`\bnew(?: \w+){0,2}${THEN_THE_NEW}`),
  ifThereIs: lead('if there is a ', re`\b(?:if|whether|when|unless) (?:there is |there's |it has |you have )?${ARTICLES}$`),
  anOptional: lead('an optional ', /\boptional(?:ly)? (?:\w+ )?$/),
  ifPresent: after(
    ' if it exists',
    /^[^§;]*\b(?:if (?:it |they |one )?(?:is |are )?(?:present|exists?|available|missing|absent|any|needed)|when (?:present|available|it exists))\b/,
  ),
  planned: after(' (planned)', /^[^§;]*\b(?:to be (?:created|written|added)|not yet|planned|future work|in the future|coming soon)\b/),
  markedOptional: after(' (optional)', /^[ )]*\(optional/),
}

export const EXAMPLE = {
  forExample: before('for example ', /\b(?:e\.g|eg|i\.e|for example|for instance|examples?|such as|like|say|something)\b[^;)]*$/),
  would: before('it would go in ', /\b(?:would|could|might)\b[^;)]*$/),
  convention: before('the naming is ', /\b(?:legacy|deprecated|defaults?|pattern|naming|format)\b[^;)]*$/),
  andSoOn: after(', etc.', /^[^;]*(?:\betc\b|\.\.\.|…)/),
  becomes: after(' becomes §', /^ ?(?:→|->|=>|becomes)/),
}

/** What takes back one of the cues above. */
export const EXCEPTIONS = {
  conditionalBan: cue(
    'never commit § without a review',
    /\b(?:unless|without|except|changes?|edits?|modifications?|updates?|manually|by hand|alone|separately|directly|if|when|until|with|that|containing|from|together)\b/,
  ),
  placeOfBan: cue('they are banned in ', /\b(?:in|at|by|see|under|to) (?:the )?$/),
  successor: cue('replaced by ', /\b(?:by|with|to|into|(?<!\bout (?=of $))of|now|use|see) (?:the )?$/),
  instruction: cue('now use ', /(?:^|[;:,] |\bnow )(?:use|see|run|call|read) (?:the )?$/),
  thisRepository: cue('in this repo', /\bthis (?:repo|repository)\b/),
  source: cue('generated from ', /\b(?:from|by|with|using|via|on|for|and|see) (?:the )?$/),
  /** Only with one of these is a command, tool or value an example or yet to come. */
  supposes: cue(
    'a runner such as',
    /\b(e\.g|eg|for instance|examples?|such as|like|say|would|could|might|etc|planned|not yet|to be|new|legacy|deprecated|if)\b/i,
  ),
}

// What stands around a sentence, in lower case

/** A heading, a column's header or the line that leads into a list. */
export const FRAME = {
  past: cue(
    'removed modules',
    /\b(?:removed|deleted|retired|no longer|changelog|history|historical|old (?:name|path|location|layout|structure)s?|previously|formerly)\b\W*(?:\w+\W*){0,2}$|^\W*(?:old|was|from|previous|before)\W*$/,
  ),
  avoided: cue(
    'anti-patterns',
    /❌|^\W*(?:bad|wrong|incorrect|avoid|don'?t|do not use|never|anti-?patterns?|forbidden|banned|instead of|not this)\b/,
  ),
  template: cue('planned work', /\b(?:planned|proposed|future|roadmap|to create|to be created|todo|new files?)\b/),
  generated: cue('generated files', /\b(?:generated|outputs?|artifacts|git-?ignored)\b\W*(?:\w+\W*)?$/),
  example: cue('examples', /\b(?:examples?|e\.g|samples?|templates?|naming|such as)\b/),
}

/** A comment in a fence. */
export const REMARK = {
  avoided: cue('# wrong', /❌|✗|^\W*(?:bad|wrong|incorrect|don'?t|do not|never|avoid)\b/m),
  past: cue('# old way', /\((?:removed|deleted|old)|\bno longer\b|^\W*(?:old|before|removed)\b/m),
  generated: cue('# generated', /\b(?:generated|git-?ignored|not committed|build output|created (?:at|by|on))\b/),
  template: cue('# optional', /\b(?:optional|planned|future|if (?:needed|present))\b/),
  example: cue('# example', /\b(?:example|e\.g)\b/),
}

/** "Removed in v2" is a status, and "Deleted items view" a description. */
const STATUS_ENDS = raw`(?:\W*$|\s*[(,;:.—–]| - | (?:in|by|since|on|at|from|for|with|as of) )`

/** Another cell of a table's row. */
export const STATUS = {
  past: cue(
    'removed in v2',
    re`^\W*(?:(?:was |now )?(?:removed|deleted|retired|dropped|gone|obsolete|replaced|superseded|no longer (?:exists|used))|(?:renamed|moved)(?: to .*)?)${STATUS_ENDS}`,
  ),
  template: cue('planned', re`^\W*(?:planned|proposed|not yet \w+|to be (?:created|written|added))${STATUS_ENDS}`),
  generated: cue(
    'generated',
    re`^\W*(?:(?:auto-?)?generated|git-?ignored|untracked|not (?:committed|tracked|checked in)|build output)${STATUS_ENDS}`,
  ),
}

// Whole sentences

export const SENTENCE = {
  end: cue('It works. ', /(?<!\b(?:e\.g|i\.e|etc|vs|cf|incl|approx|ex)|\.)[.!?][*_)"']*(?=\s)/gi),
  denies: cue('not 3000', /\b(?:not|no|nothing|none|never|instead|rather|unlike|vs)\b|n['’ ]t\b/i),
  looksBack: cue(
    'it was 3000',
    /\b(?:former\w*|previous\w*|earlier|old|was|were|had|used to|gone|(?:delet|remov|retir|renam|replac|mov|dropp|migrat)ed|breaks|broke)\b/i,
  ),
}

export const OPINION = {
  preference: cue(
    'Prefer composition',
    /\b(prefer\w*|favou?r|avoid|try to|strive|aim (to|for)|ideally|consider|(where|when|whenever|if) possible|better|best)\b/i,
  ),
  advice: cue('Keep functions', /^\W*(keep|write|be|use|make|follow)\b|\bshould\b/i),
  quality: cue(
    'small',
    /\b(small|short|simple|clean|clear|readable|concise|focused|minimal|meaningful|descriptive|idiomatic|elegant|maintainable|consistent)\b/i,
  ),
}

// Paths, symbols and scripts

/** A name that the reader is to fill in. */
export const STAND_IN = {
  word: cue('src/my-feature.ts', /(?:^|[/_.\s-])(?:your|my|foo|bar|baz|qux|xyz|some|something|whatever|placeholder)(?:$|[/_.\s\d-])/),
  phrase: cue('path/to/file', /(?:^|\/)path\/to\b|(?:[_-]|\b)name[_-]?here\b|(?:^|\/)example[._-](?:test|spec)\b/),
  task: cue(
    'script-name',
    /^(foo|bar|baz|name|(your|my|some)[-_:].*|(script|target|task|command|recipe|session|env)s?([-_]?name)?)$|:foo$/,
  ),
}

export const PLACE = {
  line: cue('around line 40', /\blines? ~?(\d+)/i),
  lineIsOnlyAHint: cue('search for it', /\b(?:search|grep|look for|find it)\b/i),
  /** All that stands between a symbol and its file. */
  definedIn: cue(
    ' is defined in ',
    /^\**(?: (?:function|method|class|constant|helper|type|hook|map))? \(?(?:(?:is |are )?(?:defined|declared|exported|implemented) |lives )?(?:in|from) \**$/,
  ),
  /** Sends the reader to a folder that the text need not name. */
  someFolder: cue(
    'each',
    /^(each|individual|relevant|affected|respective|sub-?packages?|per-package|package-(level|specific)|cd|directory|folder|inside|within)$/,
  ),
}

export const TASK = {
  afterItsName: cue(
    ' script',
    /^[*_]* (?:(?:npm|pnpm|yarn|package|package\.json|make|Makefile|just|mise|rake) )?(?:script|target|recipe|task)\b/,
  ),
}

// Dependencies

export const LIBRARY = {
  openingWord: cue('Use React', /^(Use|Uses|Using|Requires?|Run|Install|Always|The|On|Under|For) /),
  rejected: cue(
    'instead of ',
    /(?:\b(?:not|never|no|avoid|without|instead of|over|unlike|than|replac\w+|migrat\w+ (?:away )?from|like|such as|e\.g\.|if|whether)|n't)\b[^;:—()]*$/i,
  ),
  stackTitle: cue('Tech stack', /\b(stack|dependenc|librar|technolog|tooling|tools\b|framework|prerequisite|requirement|built with)/i),
  introduced: cue('we test with ', /(?:\b(?:us(?:es?|ing)|with|via|by|on|requires?|needs?|is|are)|\+)(?: the)? [*_`[]*$/i),
  nextInList: cue(' and ', /^[`*_\]]*(?: \([^)]*\))?(?:,? (?:and|&|\+) |, | \/ )[`*_[]*$/),
  required: cue('Requires ', /\b(requires?|needs?|minimum)\b[^,;]*$/i),
  itemOfUses: cue('Use `', /^Uses? `$/),
}

export const PACKAGE_MANAGER = {
  instructed: cue('first run `', /(?:^|\b(?:run|use|then|first|install(?: \w+)? with) |:\W* )[*_`]*$/i),
  prescribed: cue('Use ', /(\bus(es?|ing)|\b(install|manag|buil)\w* (\w+ )?(with|by)|(manager|build (tool|system))\W*( is)?) [*_`[]*$/i),
  hasWorkspaces: cue(' workspaces', /^\W*(workspaces?|monorepo)\b/),
  supposed: cue('when using ', /\b(?:before|after|when|while|projects?|users?) using [*_`[]*$/i),
  meansTheRegistry: cue(
    ' packages',
    /^\W*(packages?|registry|scripts?|publish|modules?|version|tokens?|audit|pack|link|cache|trusted|provenance|dist)\b(?! manage)/i,
  ),
}

const VERSION_GAP = raw`[\x60*_]{0,3}(?: [Vv]ersion)?[*_]{0,2}:?[*_]{0,2}(?:@| \(?| ?(?=[>≥]))[\x60*]{0,2}`
const VERSION_NUMBER = raw`(?<sign>(?:>=|≥) ?|[v^~]|version )?(?<digits>\d{1,3}(?:\.\d+){0,2})(?:\.x)?(?<plus>\+)?`
/** Part of a longer word, or the first of several versions. */
const VERSION_GOES_ON = raw`[\w%–-]|/(?![A-Z][\w.]* v?\d)|[.,:]\d|(?:,|,? (?:and|or|to|vs\.?|-|→|->)) v?\d`

export const VERSION = {
  afterName: cue(' version 18', re`^(?<gap>${VERSION_GAP})${VERSION_NUMBER}(?!${VERSION_GOES_ON})`),
  isACount: cue(' 3 errors', /^\W*(?:0(?!\.)|\(\d+ |\d+ (?:errors?|warnings?|tests?|files?|times|seconds|minutes|ms)\b)/),
  orLater: cue(' or later', /^\W* (?:or|and) (?:later|newer|higher|above|up)/),
  atLeast: cue('at least ', /\b(minimum|at least|oldest)\b/i),
  ownUse: cue(
    'We use ',
    /^\W*(?:we|(?:this|the|our) (?:project|repo|repository|codebase|app|API|backend|frontend|server))(?: still| currently| now)?(?: uses?|(?: is| are|'re)(?: still| currently| now)? on) \W*$/i,
  ),
  builtOn: cue('built on ', /\b(?:built|runs?|based|written) (?:on|in) \W*$/i),
  supported: cue(' compatible', /^\W*(?:compat|support\b)/),
  /** All that stands between two versions of one stack: "Express 4 on Node 18", "Django 4 (Python 3.11)". */
  joined: cue(
    ' running on ',
    /^[\s\p{P}\p{S}]*(?:(?:and|plus|with|alongside|using|targeting|(?:(?:running|built|deployed|hosted) )?(?:on top of|on|in|under|for|atop|against))(?: the)? [*_`[]*)?$/u,
  ),
  platform: cue('on ', /\b(?:on|under|for)(?: the)? [*_`]*$/i),
}

/** The version says since when something holds, which stays true when the project moves on. */
export const DATES_A_FEATURE = {
  since: cue(
    'added in ',
    /\b(?:since|in|before|until|below|under|from|to|of|on|for|(?:bundled|ships|shipped|comes) with)(?: the)? [*_`]*$|< ?$/i,
  ),
  featureFollows: cue(
    ' iterators',
    /^ (?!(?:and|or|with|for|is|are|as|in|on|to|via|using|installed|required|only|codebase|project|runtime|toolchain|app\w*|library|package)\b)[a-z]/,
  ),
  releaseFollows: cue(
    ' introduced it',
    /^\W*(?:[Rr]elease|[Cc]hangelog|syntax|features?|style|typ(?:e|ing)|idioms?|introduc|add(?:s|ed)|chang|has\b|ships|remov|drop|deprecat|lacks|does|behavio|only|users?\b|(?:and|or) (?:earlier|older|below))/,
  ),
}

// Facts, owners and conventions

const VALUE = raw`(?:\x60["']?(?<code>[\w./:@-]+)["']?\x60|"(?<quoted>[\w./:@-]+)"|\**(?<plain>\d+(?:[_,]\d{3})*(?:\.\d+)?|true|false)(?![\d-]|[.,x]\d))`

export const FACT = {
  defaultsTo: cue(
    '`PORT` defaults to 3000',
    new RegExp(
      raw`\x60(?<name>[A-Za-z_][\w.]{2,})\x60[*_]*(?: (?:which )?defaults to | (?:[-—–] [^\x60(]{0,60})?\(defaults?(?: to| is)?:? )${VALUE}`,
      'dg',
    ),
  ),
  equals: cue(
    '`MAX_RETRIES` is 3',
    new RegExp(raw`\x60(?<name>[A-Z][A-Z\d]*_[A-Z\d_]+)\x60(?: is (?:set to |currently )?| = | \((?:currently )?(?=\d))${VALUE}`, 'dg'),
  ),
  /** "When `LIMIT` is 0" and "set `LIMIT = 0`" do not say what it is now. */
  conditional: cue('when it is', /\b(if|when|whenever|unless|while|once|until|with|pass|try|(?<!is )set|setting|add|change|bump)\b/i),
  service: cue(
    'deployed on Vercel',
    /\b(?:(?:deploy(?:ed|s|ment)?|host(?:ed|ing)|CI(?:\/CD)?)(?:\*\*)?(?: (?:is|runs))?(?: (?:on|to|via|with|by|in|through)|:(?:\*\*)?)|CI (?:is|uses)) \**(?<plain>[A-Z][\w.]*\w(?: (?:Actions|Pages|Workers|CI|Engine|Pipelines))?)/dgi,
  ),
  merged: cue(
    '`feat/x` is not merged',
    /`(?<name>[\w./-]+)`(?: branch)? (?<plain>(?:is|was|has|remains)(?<not> not|n't| still un| un)?(?: yet| already| now)?(?: been)? ?merged)\b/dg,
  ),
  count: cue('12 adapters in `src`', /(?<![\w.,~-])(?<plain>\d{1,4}) [a-z]+s (?:live |are )?(?:in|under) `(?<name>[\w./-]+)`/dg),
}

const HANDLE = raw`[*\x60]{0,3}(?<![\w/])(?<owner>@[\w-]+(?:[./][\w-]+)*|[\w.+-]{1,64}@[\w-]+(?:\.\w+)+)[*\x60]{0,3}`
const OWNED = raw`\x60(?<path>[\w./-]+)(?:/\*\*?)?\x60`

export const OWNER = {
  owns: cue(
    '@ana owns `billing/`',
    new RegExp(
      `${HANDLE}(?: team)? (?:owns|maintains|is (?:the (?:owner|maintainer) of|responsible for)) (?:the |everything (?:in|under) )?${OWNED}`,
      'dg',
    ),
  ),
  ownedBy: cue(
    '`billing/` is owned by @ana',
    new RegExp(raw`${OWNED}(?: \w+)?(?: is| are|:| [-—–]|,)? \(?(?:(?:owned|maintained) by|owners?:) (?:the )?${HANDLE}`, 'dg'),
  ),
  label: cue('Owner: @ana', new RegExp(raw`^\W*(?:[Cc]ode ?)?(?:[Oo]wner|[Mm]aintainer)s?[*_]*:[*_]* ${HANDLE}`, 'dg')),
  title: cue('Ownership', /owner|maintain/i),
}

export const CONVENTION = {
  files: cue('file names', /(?:(?<kind>[\w-]{1,30})[*_]{0,2} )?[*_]{0,2}\b(?:files|file ?names?|file naming)\b/i),
  /** The word before "files", where it picks out no kind of them. */
  anyFile: cue('all', /^(all|the|for|and|source|code|name|names?|use|most|case|\w+[-_]case|\w+Case|its|our|their)$/i),
  someFiles: cue('components', /\b(components?|hooks?|tests?|class(es)?|new|functions?|variables?|keys?|fields?)\b/i),
  testsBeside: cue(
    'tests sit beside sources',
    /\b(?:tests?|specs?)(?: files)?\b[^.;]{0,40}?\b(?<phrase>(?:beside|next to|alongside|co-?located with) (?:the |their |its )?(?:source|code|implementation|module|file)\w*\b(?! (?:update|change|edit))|(?:are|is) co-?located)/di,
  ),
  someTests: cue('unit tests', /\b(unit|new|add|writes?|produces?|or|some|can|may)\b/i),
  generalTitle: cue(
    'Code style',
    /\b(naming|style|conventions?|standards?|rules?|guidelines?|structure|layout|files?|test(s|ing)?|general)\b/i,
  ),
  negated: cue('never kebab-case', /\b(not|never|avoid|except|unless|instead|used to|no longer)\b|n't\b/i),
  hedged: cue('most files', /\b(most|mostly|usually|generally|typically|prefer\w*|often)\b/i),
}
