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

// What a sentence says of its anchor. A cue that misfires costs a real finding, so each asks for the words next to the anchor if it can.

const NEVER = "(?:never|don'?t|do not|must not|should not)"
const ARTICLES = '(?:(?:the|an?|any|your|its) )?'
const KIND = '(?:files?|folders?|directory|modules?|scripts?)'
const OTHER_ANCHORS = '(?:§,? (?:and |or )?)*'

export const MUST_BE_ABSENT = {
  neverCommit: lead('never commit the ', re`${NEVER} commit ${ARTICLES}(?:${KIND} )?$`),
  neverBringBack: lead('do not bring back ', re`${NEVER} (?:bring back|re-?introduce) ${ARTICLES}$`),
  mustNotComeBack: tail(' must not come back', /^ (?:must|should) (?:not|never) (?:be committed|come back)/),
  neverBringItBack: after(' is gone; do not bring it back', re`^[^§]*${NEVER} (?:bring (?:it|them) back|re-?introduce (?:it|them))`),
}

const THEN_ITS_NAME = raw`(?: the)?(?: ${KIND})? ?[(:]? ?$`
const SAME_CLAUSE = raw`^[ )]*(?:(?!(?:unless|if|when|that|and|or|to) )[\w-]+ ){0,3}?(?:\(|[-—–:] )?`

export const PAST = {
  theOld: lead('the old ', /\b(?:old|former)(?: [\w-]+|:)? \(?$/),
  removed: lead('we removed ', re`\b(?:removed|deleted|dropped|renamed|replace[sd])${THEN_ITS_NAME}`),
  was: lead('it used to live in ', re`\b(?:was|used to (?:be|live))(?: in| at| called)?${THEN_ITS_NAME}`),
  inOldCommit: lead('a tag that still contains ', /\b(?:commit|tag) (?:\w+ ){0,3}contains $/),
  movedFrom: lead('moved here from ', re`\b(?:renamed|moved|migrat(?:ed|ing)|ported)(?: \w+){0,2} (?:from|out of)${THEN_ITS_NAME}`),
  thereIsNo: lead('there is no ', /\b(?:no longer \w+|no more|there (?:is|are) no)(?: [\w-]+)? $/),
  previously: before('previously, the build read ', /\b(?:previously|formerly)\b(?:(?!\bnow\b)[^;])*$/),
  wasRemoved: tail(' was removed', re`${SAME_CLAUSE}(?:was|were|has been|have been) (?:\w+ )?(?:removed|deleted|renamed|replaced|moved)`),
  doesNotExist: tail(
    ' no longer exists',
    re`${SAME_CLAUSE}(?:(?:is|are) no longer|no longer (?:exists?|available)|(?:does not|doesn'?t|don'?t) exist)`,
  ),
  markedRemoved: tail(' (removed)', re`${SAME_CLAUSE}(?:removed|gone)(?:[).,;]|$| in v?\d)`),
  isNow: tail(' is now §', /^ is now §/),
}

const ELSEWHERE = raw`(?:(?:that|another|the (?!same|current|main|root)\S+) (?:repo|repository)\b(?! root)|the (?:user's|target) project)`

export const EXTERNAL = {
  upstream: lead("upstream's ", /\b(?:the upstream|upstream(?:'s|[,:])) $/),
  inAnotherRepository: before('in the docs repo, edit ', re`(?:^|[;:,] )in ${ELSEWHERE}[^;]*$`),
  ofAnotherRepository: tail(' in that repo', re`^[ )]*(?:\w+ )?\(?(?:in|from|of) ${ELSEWHERE}`),
}

const THEN_THE_BANNED = '(?: (?:use|[a-z]+ing|the|an?|new|separate|raw|bare|plain|direct))* ?:? ?$'

export const AVOIDED = {
  insteadOf: lead('instead of ', re`(?:\b(?:avoid|instead of|rather than|not|never|no|nor)|❌|✗)${THEN_THE_BANNED}`),
  markedWrong: lead('❌ wrong: ', /^\W*(?:wrong|bad|forbidden): $/),
  preferredOver: lead('prefer § over ', re`(?:§|\bprefer\b[^;]*) over${THEN_THE_BANNED}`),
  neverUse: lead(
    'do not call ',
    re`${NEVER}(?: \w+)? (?:use|call|import(?: from)?|run|create|add|write|introduce|rely on|pass)${THEN_THE_BANNED}`,
  ),
  nothingLike: before('avoid helpers such as ', re`(?:${NEVER}|\bavoid)\b[^;:—§]*\b(?:like|such as|e\.g\.),? ${OTHER_ANCHORS}$`),
  isBanned: tail(' is deprecated', /^[ )]*(?:is|are) (?:forbidden|deprecated|not supported)/),
}

const OF_WHAT = raw`(?: [\w-]+){0,2}`

export const GENERATED = {
  writes: lead('the build writes ', re`\b(?:writes|outputs?|generates?|produces|creates):? ${ARTICLES}$`),
  writtenTo: lead(
    'reports are written to ',
    re`\b(?:written|emit(?:s|ted)|save[sd]|compile[sd]|builds|built)${OF_WHAT} (?:to|into) ${ARTICLES}$`,
  ),
  generatedIn: lead('types are generated in ', re`\b(?:writes|outputs?|generate[sd])${OF_WHAT} (?:to|into|in|at|under) ${ARTICLES}$`),
  theGenerated: lead('the generated ', re`\b(?:generated|git-?ignored)${THEN_ITS_NAME}`),
  ignore: before('ignore § and ', re`\b(?:ignore|exclude)\b(?:[^;§]*:)? ${OTHER_ANCHORS}$`),
  isGenerated: tail(' is generated', /^[ )]*(?:[\w-]+ )?(?:\(|[-—–:] |is |are )(?:\w+,? ){0,2}?(?:auto-?)?(?:generated|git-?ignored)\b/),
}

export const TEMPLATE = {
  create: lead('create a file named ', re`\b(?:create ${ARTICLES}|an? new )(?:${KIND} )?(?:(?:named|called|at) )?$`),
  exists: tail(' exists, read it', /^ (?:exists|is present)(?:[,.:)]|$)/),
  ifPresent: after(' if it exists', /^[^§;]*\b(?:if|when) (?:it |they )?(?:present|exists?|available|missing)\b/),
  planned: after(' is future work', /^[^§;]*\b(?:not yet|planned|future work)\b/),
}

export const EXAMPLE = {
  forExample: before('for example ', /\b(?:e\.g\b|for (?:example|instance)|examples?:|such as)[^;)]*$/),
  like: lead('small, like ', re`\b(?:like|would be|naming:) ${ARTICLES}$`),
}

/** What takes back one of the cues above. */
export const EXCEPTIONS = {
  conditionalBan: cue(
    'never commit § without §',
    /\b(?:unless|without|except|changes?|edits?|manually|directly|if|when|until|with|that)\b/,
  ),
  placeOfBan: cue('they are banned in ', /\b(?:in|by|see) (?:the )?$/),
  successor: cue('replaced by ', /\b(?:by|with|to|into) (?:the )?$/),
  instruction: cue('use ', /(?:^|[;:,] )(?:use|see|call|read) $/),
  /** Only with one of these is a command, tool or value an example or yet to come. */
  supposes: cue('a runner such as', /\b(e\.g|for instance|examples?|such as|like|would|planned|not yet|if)\b/i),
}

// What stands around a sentence, in lower case

/** A heading, a column's header or the line that leads into a list. */
export const FRAME = {
  past: cue('removed modules', re`\b(?:removed|deleted)(?: ${KIND}| in \S+)?\W*$`),
  avoided: cue('anti-patterns', /❌|^\W*(?:(?:bad|wrong|incorrect|avoid|don'?t|do not use|anti-?patterns?|forbidden)\b|never\W*$)/),
  template: cue('future work', /^\W*(?:future|planned|roadmap)\b/),
  generated: cue('generated files', /\b(?:generated|build outputs?|artifacts)\b\W*(?:\w+\W*)?$/),
  example: cue('examples', /\bexamples?\b|\b(?:e\.g|such as)\W*$/),
}

/** A comment in a fence. */
export const REMARK = {
  avoided: cue('# wrong', /❌|✗|^\W*(?:bad|wrong|never|avoid)\b/m),
  generated: cue('# generated', /\b(?:generated|git-?ignored|build output)\b/),
  example: cue('# example', /\b(?:example|e\.g)\b/),
}

/** Another cell of a table's row. */
export const STATUS = {
  /** "Removed in v2" is a status, and "Deleted items view" a description. */
  past: cue('removed in v2', /^\W*(?:removed|deleted|superseded)(?:\W*$|\s*[(,;:.—–]| - | (?:in|by) )/),
}

// Whole sentences

export const SENTENCE = {
  end: cue('It works. ', /(?<!\b(?:e\.g|i\.e|etc|vs|incl)|\.)[.!?][*_)"']*(?=\s)/gi),
  denies: cue('not 3000', /\b(?:not|no|nothing|none|never|instead|rather|unlike|vs)\b|n['’ ]t\b/i),
  looksBack: cue(
    'it was 3000',
    /\b(?:former\w*|previous\w*|earlier|old|was|were|had|used to|gone|(?:delet|remov|retir|renam|replac|mov|dropp|migrat)ed|breaks|broke)\b/i,
  ),
}

export const OPINION = {
  preference: cue(
    'Prefer composition',
    /\b(prefer\w*|favou?r|avoid|try to|aim (to|for)|ideally|consider|(where|when|whenever|if) possible|better|best)\b/i,
  ),
  advice: cue('Keep functions', /^\W*(keep|write|be|use|make)\b|\bshould\b/i),
  quality: cue(
    'small',
    /\b(small|short|simple|clean|clear|readable|concise|focused|minimal|meaningful|descriptive|maintainable|consistent)\b/i,
  ),
}

// Paths, symbols and scripts

/** A name that the reader is to fill in. */
export const STAND_IN = {
  word: cue('src/my-feature.ts', /(?:^|[/_.\s-])(?:your|my|some|foo|xyz)(?:$|[/_.\s\d-])/),
  phrase: cue('path/to/file', /(?:^|\/)path\/to\b|(?:^|\/)example[._-]test\b/),
  task: cue('script-name', /^(foo|name|(your|my)[-_:].*|(script|target|task|command|env)([-_]?name)?)$/),
}

export const PLACE = {
  line: cue('around line 40', /\blines? ~?(\d+)/i),
  lineIsOnlyAHint: cue('search for it', /\b(?:search|grep|look for|find it)\b/i),
  /** All that stands between a symbol and its file. */
  definedIn: cue(' is defined in ', /^\**(?: (?:function|class|helper|map))? \(?(?:(?:is )?defined |lives )?(?:in|from) \**$/),
}

export const TASK = {
  afterItsName: cue(' script', /^[*_]* (?:script|target|recipe|task)\b/),
}

// Dependencies

export const LIBRARY = {
  openingWord: cue('Use React', /^(Use|Uses|Using|Requires?|The|On) /),
  rejected: cue(
    'instead of ',
    /(?:\b(?:not|never|no|avoid|without|instead of|over|unlike|than|replac\w+|migrat\w+ from|like|such as|if|whether)|n't)\b[^;:—()]*$/i,
  ),
  stackTitle: cue('Tech stack', /\b(stack|dependenc|librar|technolog|tooling|tools\b|framework|prerequisite|requirement)/i),
  introduced: cue('we test with ', /(?:\b(?:us(?:es?|ing)|with|via|by|on|requires?|needs?|is|are)|\+)(?: the)? [*_`[]*$/i),
  nextInList: cue(' and ', /^[`*_\]]*(?: \([^)]*\))?(?:,? (?:and|&|\+) |, | \/ )[`*_[]*$/),
  required: cue('Requires ', /\b(requires?|needs?|minimum)\b[^,;]*$/i),
  itemOfUses: cue('Use `', /^Uses? `$/),
}

export const PACKAGE_MANAGER = {
  instructed: cue('first run `', /(?:^|\b(?:run|use|then|install(?: \w+)? with) |:\W* )[*_`]*$/i),
  prescribed: cue('Use ', /(\bus(es?|ing)|\b(install|manag|buil)\w* (\w+ )?(with|by)|manager\W*( is)?) [*_`[]*$/i),
  hasWorkspaces: cue(' workspaces', /^\W*workspaces?\b/),
  supposed: cue('when using ', /\b(?:before|when) using [*_`[]*$/i),
  meansTheRegistry: cue(' packages', /^\W*(packages?|registry|scripts?)\b(?! manage)/i),
}

const VERSION_GAP = raw`[\x60*_]{0,3}(?: [Vv]ersion)?[*_]{0,2}:?[*_]{0,2}(?:@| \(?| ?(?=[>≥]))[\x60*]{0,2}`
const VERSION_NUMBER = raw`(?<sign>(?:>=|≥) ?|[v^~]|version )?(?<digits>\d{1,3}(?:\.\d+){0,2})(?:\.x)?(?<plus>\+)?`
/** Part of a longer word, or the first of several versions. */
const VERSION_GOES_ON = raw`[\w%–-]|/(?![A-Z][\w.]* v?\d)|[.,:]\d|(?:,|,? (?:and|or|to|vs\.?|-|→|->)) v?\d`

export const VERSION = {
  afterName: cue(' version 18', re`^(?<gap>${VERSION_GAP})${VERSION_NUMBER}(?!${VERSION_GOES_ON})`),
  isACount: cue(' 3 errors', /^\W*(?:0(?!\.)|\(\d+ |\d+ (?:errors?|files?|times|seconds|minutes)\b)/),
  orLater: cue(' or later', /^\W* (?:or|and) (?:later|newer|higher)/),
  ownUse: cue('We use ', /^\W*(?:we|(?:this|the|our) (?:project|repo|codebase|API))(?: uses?|(?: is| are) on) \W*$/i),
  builtOn: cue('built on ', /\b(?:built|runs?|based) (?:on|in) \W*$/i),
  /** All that stands between two versions of one stack: "Express 4 on Node 18", "Django 4 (Python 3.11)". */
  joined: cue(' running on ', /^[\s\p{P}\p{S}]*(?:(?:and|with|(?:running )?(?:on top of|on|in|under|for))(?: the)? [*_`[]*)?$/u),
  platform: cue('on ', /\b(?:on|under|for)(?: the)? [*_`]*$/i),
}

/** The version says since when something holds, which stays true when the project moves on. */
export const DATES_A_FEATURE = {
  since: cue('added in ', /\b(?:since|in|before|until|under|from|to|of|on|for|bundled with)(?: the)? [*_`]*$|< ?$/i),
  featureFollows: cue(
    ' iterators',
    /^ (?!(?:and|or|with|for|is|are|as|in|on|to|via|using|installed|required|only|codebase|project|runtime|toolchain|app\w*|library|package)\b)[a-z]/,
  ),
  releaseFollows: cue(' removed it', /^\W*(?:[Rr]elease|syntax|idioms?|features?|type|add(?:s|ed)|chang|remov|only|or older)/),
}

// Facts, owners and conventions

const VALUE = raw`(?:\x60["']?(?<code>[\w./:@-]+)["']?\x60|"(?<quoted>[\w./:@-]+)"|\**(?<plain>\d+(?:[_,]\d{3})*(?:\.\d+)?|true|false)(?![\d-]|[.,x]\d))`

export const FACT = {
  defaultsTo: cue(
    '`PORT` defaults to 3000',
    new RegExp(
      raw`\x60(?<name>[A-Za-z_][\w.]{2,})\x60[*_]*(?: defaults to | (?:[-—–] [^\x60(]{0,60})?\(defaults?(?: to)?:? )${VALUE}`,
      'dg',
    ),
  ),
  equals: cue('`MAX_RETRIES` is 3', new RegExp(raw`\x60(?<name>[A-Z][A-Z\d]*_[A-Z\d_]+)\x60(?: is | = | \((?=\d))${VALUE}`, 'dg')),
  /** "When `LIMIT` is 0" and "set `LIMIT = 0`" do not say what it is now. */
  conditional: cue('when it is', /\b(if|when|unless|once|with|set|setting|change)\b/i),
  service: cue(
    'deployed on Vercel',
    /\b(?:(?:deploy(?:ed|s|ment)?|host(?:ed|ing)|CI(?:\/CD)?)(?:\*\*)?(?: (?:is|runs))?(?: (?:on|to|via)|:(?:\*\*)?)|CI (?:is|uses)) \**(?<plain>[A-Z][\w.]*\w(?: (?:Actions|Pages|Workers|CI|Engine|Pipelines))?)/dgi,
  ),
  merged: cue('`feat/x` is not merged', /`(?<name>[\w./-]+)`(?: branch)? (?<plain>(?:is|was)(?<not> not|n't)?(?: yet)? merged)\b/dg),
  count: cue('12 adapters in `src`', /(?<![\w.,~-])(?<plain>\d{1,4}) [a-z]+s (?:in|under) `(?<name>[\w./-]+)`/dg),
}

const HANDLE = raw`[*\x60]{0,3}(?<![\w/])(?<owner>@[\w-]+(?:[./][\w-]+)*|[\w.+-]{1,64}@[\w-]+(?:\.\w+)+)[*\x60]{0,3}`
const OWNED = raw`\x60(?<path>[\w./-]+)(?:/\*\*?)?\x60`

export const OWNER = {
  owns: cue('@ana owns `billing/`', new RegExp(`${HANDLE}(?: team)? (?:owns|maintains) (?:the )?${OWNED}`, 'dg')),
  ownedBy: cue(
    '`billing/` is owned by @ana',
    new RegExp(raw`${OWNED}(?: \w+)?(?: is| are|:| [-—–]|,)? \(?(?:owned|maintained) by (?:the )?${HANDLE}`, 'dg'),
  ),
}

export const CONVENTION = {
  files: cue('file names', /(?:(?<kind>[\w-]{1,30})[*_]{0,2} )?[*_]{0,2}\b(?:files|file ?names?)\b/i),
  /** The word before "files", where it picks out no kind of them. */
  anyFile: cue('all', /^(all|the|for|and|source|code|name|names?|use|most|case|\w+[-_]case|\w+Case|its|our|their)$/i),
  someFiles: cue('components', /\b(components?|hooks?|tests?|class(es)?|new|functions?|variables?|keys?|fields?)\b/i),
  testsBeside: cue(
    'tests sit beside sources',
    /\b(?:tests?|specs?)(?: files)?\b[^.;]{0,40}?\b(?<phrase>(?:beside|next to|alongside|co-?located with) (?:the |their )?(?:source|code|implementation|module|file)\w*\b(?! (?:update|change)))/di,
  ),
  someTests: cue('unit tests', /\b(unit|new|add|writes?|or)\b/i),
  generalTitle: cue(
    'Code style',
    /\b(naming|style|conventions?|standards?|rules?|guidelines?|structure|layout|files?|test(s|ing)?|general)\b/i,
  ),
  negated: cue('never kebab-case', /\b(not|never|avoid|except)\b|n't\b/i),
  hedged: cue('most files', /\b(most|usually|prefer\w*)\b/i),
}

// Claims about the structure of code and config

export const AGENT = {
  nounAfter: cue('` subagent', /^[`*]* (?:skill|(?:sub-?)?agent|slash command)s?\b/i),
  nounBefore: cue('the skill `', /\b(?:skill|(?:sub-?)?agent|slash command)s?:? [`*]+$/i),
  server: cue('` MCP server', /^[`*]* MCP\b/),
  title: cue('Skills', /\b(?:skills|(?:sub-?)?agents|slash commands)\b/i),
}

export const TABLE = {
  noun: cue('Database tables', /\b(?:tables?|columns?)\b/i),
}

export const SETTING = {
  /** These words are values only beside one of the next. */
  switchedOn: cue(
    'off by default',
    /\b(?:on|off|enabled|disabled)(?=\W{0,3} by default)|(?<=\bdefault(?:s to| is|:)? \W{0,2})(?:on|off|enabled|disabled)\b/,
  ),
  isSetTo: cue('is pinned to ', /\b(?:is|are|defaults?)(?: \w+)? to \W*v?$/i),
  port: cue('on port ', /(?:\bports?\W{1,6}|(?:localhost|127\.0\.0\.1|0\.0\.0\.0|(?<!\w)):)$/i),
}

export const LIST = {
  complete: cue(
    'the complete list',
    /\b(?:(?:complete|full|exhaustive) (?:list|set)|is one of|exactly (?:these|the following)|only these|these are all)\b/i,
  ),
  partial: cue(
    'key crates include',
    /\b(?:includ(?:es?|ing)|such as|like|e\.g|etc|examples?|key|main|important|notable|common(?:ly)?|essential|major|most|some|others?|quick|useful)\b|\.\.\.|…/i,
  ),
}

export const STATEMENT = {
  copy: cue(
    'is a copy of',
    /\b(?:(?:is|are)(?: an?)?(?: [\w-]+){0,2} (?:cop(?:y|ies)|mirror|duplicate) of|identical|mirrors|the same (?:content|text|file) as|in sync)\b/i,
  ),
  link: cue('is a symlink to', /\b(?:is a (?:symlink|symbolic link) (?:to|of)|symlinks to|is symlinked to)\b/i),
  noTests: cue(
    'This project has no tests',
    /(?:^\W*|\bthere (?:are|is)(?: currently)? |(?:\b(?:project|repo|repository|codebase|package|app|we)|`)(?: currently| still)? ha(?:s|ve)(?: currently)? )(?<phrase>no (?:(?:automated|unit|formal) )?test(?:s| suite|(?:ing)? framework| runner))(?=\W*$|[,;:(]| [-—–(]| (?:yet|exists?|configured|currently|(?:is|are) (?:currently )?(?:configured|set up|present)|in this (?:project|repo\w*)))/di,
  ),
  runs: cue(
    'The pre-commit hook runs',
    /\b(?<hook>pre-commit|pre-push|commit-msg)\W{0,3}(?: hooks?)?(?: \([^)]*\))?(?: \w+)? (?:runs?|executes?|calls?|enforces?)\b/di,
  ),
}
