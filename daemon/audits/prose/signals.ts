import { searchTermsOf, tellingTermsOf } from '../../markdown/search-terms.js'
import { isProse, isStep, type Statement } from './statements.js'
import { contentOf, isLeadIn } from '../../markdown/words.js'

/* How a statement is worded. Nothing here looks at a verdict, so breaking or correcting a claim changes none of it. */

const anyOf = (phrases: string): string => `(?:${phrases.trim().split(/,\s+/).join('|')})`
const phrase = (phrases: string, flags = 'i'): RegExp => new RegExp(`\\b${anyOf(phrases)}\\b`, flags)

const VERBS = anyOf(`use, run, add, keep, put, write, call, import, export, update, prefer, avoid, check, create, make, follow, read, pass,
  set, place, define, return, wrap, include, mark, name, treat, leave, regenerate, rebuild, edit, register, test, verify, ensure, mock,
  raise, throw, document, commit, bump, remove, move, extend, store, validate, start, ask, implement, apply, go through`)
const IMPERATIVE = new RegExp(`(?:^|[:,;—–] |\\s- )\\W{0,6}(?:(?:always|only|then|also|first|please) )?${VERBS}(?![\\w:-])`, 'i')
const BINDING =
  phrase(`never, always, must, do not, don['’]t, avoid, cannot, should(?:n['’]t)?, ha(?:s|ve) to, needs? to, requires?, required,
  forbidden, not allowed, instead of, rather than, intentionally, deliberately, on purpose`)
const REASON = new RegExp(
  `\\b${anyOf(`because, since, otherwise, or else, so that, so, to (?:avoid|prevent|keep|ensure), due to, why:?, reason,
  would, (?:will|can|may) (?:break|fail|cause|hang|leak|crash|corrupt|deadlock|be (?:lost|overwritten)), breaks, causes, prevents, silently`)}\\b|[—–;] (?=it |they |this )| -- `,
  'i',
)
const CONDITION = phrase(
  `when, whenever, if, unless, before, after, while, until, once, during, for (?:new|every|each|any|all), in new, only (?:for|in|on)`,
)

const GENERIC = phrase(
  `(?:write|keep|produce|maintain) (?:the |your )?(?:code )?(?:clean|readable|maintainable|good|high[- ]quality|self[- ]documenting),
  (?:follow|use|apply|adhere to) (?:\\w+ ){0,2}best practices, (?:meaningful|descriptive|clear|good) (?:\\w+ ){0,3}names,
  (?:follow|apply|use) (?:the )?(?:solid|dry|kiss|yagni)(?: principles?)?, don['’]t repeat yourself, keep it simple,
  keep (?:functions|methods|classes|components) (?:small|short|focused|simple), handle (?:all )?(?:errors|exceptions|edge cases) (?:properly|gracefully|appropriately),
  (?:proper|appropriate|robust) error handling, (?:write|add) (?:good|comprehensive|thorough) (?:tests|comments|documentation),
  test (?:your |the )?(?:code|changes) thoroughly, test your code, avoid (?:code duplication|bugs|magic numbers|premature optimi[sz]ation),
  think step by step, comment your code, make no mistakes`,
  'gi',
)
const COMMONPLACE = new Set(
  searchTermsOf(`test unit tested comment document documentation name naming variable function method class module error exception edge bug
  handle review refactor follow maintain improve optimize consider think be stay strive aim ensure validate input check change commit message
  pr convention practice standard style principle pattern quality performance security readability clarity simplicity coverage duplication
  complexity logic work clear clean simple small short readable maintainable consistent modular reusable efficient secure robust meaningful
  descriptive thorough comprehensive carefully thoroughly properly gracefully regularly often early appropriate appropriately complex
  unnecessary high well organized focused existing possible necessary needed date`),
)
const LONGEST_COMMONPLACE = 80
const COMMONPLACE_ORDER = /^\W*(?:handle|review|refactor|maintain|improve|optimi[sz]e|consider|think|be|stay|strive|aim|comment|fix)\b/i
/** A heading that says when its list applies. */
const OCCASION = /\b(?:when|before|after|if|checklist|steps?)\b|^\W*\w+ing an? /i
const VAGUE = phrase(
  `be (?:very |extra )?(?:careful|cautious|mindful), (?:use|exercise|with) (?:extreme )?(?:caution|care), take care, watch out, beware,
  (?:as|when|where|if) (?:appropriate|it makes sense), use (?:your |good |best )*judge?ment, use common sense, do the right thing, try to be, (?:is|be) tricky`,
  'gi',
)
const FILLER = phrase(
  `it is (?:\\w+ ){0,2}(?:important|essential|crucial|worth) (?:to (?:note|remember|understand|mention)|noting|mentioning|that),
  it should be noted, please (?:note|be aware|make sure|remember|keep in mind), keep in mind, in order to, due to the fact that, as a matter of fact,
  at the end of the day, for all intents and purposes, needless to say, as (?:mentioned|noted|stated) (?:above|earlier|before|previously),
  as you (?:can see|may know), generally speaking, basically, essentially, a (?:wide )?variety of, in the event that,
  with regards? to, when it comes to, each and every, first and foremost, take the time to, it is the case that, you will want to, it goes without saying`,
  'gi',
)
const MONTH = anyOf('january, february, march, april, may, june, july, august, september, october, november, december')
const DAY = '(?:mon|tues|wednes|thurs|fri|satur|sun)day'
const PAST_TIME = phrase(
  `yesterday, last (?:week|weekend|month|night|time|sprint|year|quarter|spring|summer|autumn|fall|winter|${MONTH}|${DAY}),
  (?:that )?one time, (?:we|i|someone|somebody) once, once (?=\\w+ed\\b), (?:days?|weeks?|months?|years?|while) ago, back in,
  (?:on|in|of) \\d{4}-\\d\\d(?:-\\d\\d)?, (?:on|in|of|the) (?:\\d\\d?\\w{0,2} )?${MONTH}, (?:in|the) (?:q[1-4]|20\\d\\d), on ${DAY},
  (?:pr|commit|issue) #?[\\da-f]+(?= broke| caused)`,
)
const MISHAP = phrase(
  `broke, broken, failed, crashed, caused, lost, deleted, wiped, went down, took down, hung, leaked, corrupted, timed out, incident, outage,
  post-?mortem, bug, regression, forgot, accidentally`,
)
const CITED_INCIDENT = phrase(
  `(?:after|since|during|following|because of|due to|learned from) (?:the|that|our) (?:[\\w'’-]+ ){0,3}(?:incident|outage|post-?mortem)`,
)
const BOILERPLATE = /^This file provides guidance to .{0,60}when working with (?:the )?code in this repository\.?$/i

export function isDirective(statement: Statement): boolean {
  const isOrder = (statement.language?.order ?? IMPERATIVE).test(statement.prose) && !isGloss(statement)
  return isConstraint(statement) || (isProse(statement) && isOrder)
}

/** A name with its explanation, whose verb says what the thing does: "`drain()`: run the waiting jobs". */
function isGloss({ text }: Statement): boolean {
  return /^\W{0,3}`[^`]+`\W{0,3}[:—–-]/.test(text) || /^[^`]{0,40}:\W{0,3}`[^`]+`\W{0,2}$/.test(text)
}

/** It binds the reader: a must or a never, not a mere how-to. */
export function isConstraint(statement: Statement): boolean {
  return isProse(statement) && (statement.language?.binding ?? BINDING).test(statement.prose)
}

/** In English, the signal word must be followed by something. */
export function givesReason(statement: Statement): boolean {
  return statement.language?.reason.test(statement.prose) ?? saysAfter(REASON, statement, 2)
}

export function saysWhen(statement: Statement): boolean {
  return statement.language?.condition.test(statement.prose) ?? saysAfter(CONDITION, statement, 1)
}

/** It leans on the sentence before it. */
export function refersBack({ prose }: Statement): boolean {
  return /^\W*(?:it|they|this|that|these|those|otherwise|instead|doing so|without|why|reason|but|however|exception|except)\b/i.test(prose)
}

/** Advice that holds for any project, with nothing of this one in it. */
export function isGeneric(statement: Statement): boolean {
  return isLittleBut(GENERIC, statement, 3)
}

/** A bare order in nothing but the words of every project: "Write tests". Under a lead-in or as a step it says when it applies. */
export function isCommonplace(statement: Statement): boolean {
  const { block, code, claims, prose, text } = statement
  if (block.kind === 'row' || !isProse(statement) || code.length + claims.length > 0 || /\d|\]\(/.test(text) || isLeadIn(text)) return false
  const isAlone = !isStep(statement) && !block.parent && !isLeadIn(block.leadIn?.text ?? '') && !OCCASION.test(block.section.title)
  // "Never use classes" is a choice of this project.
  if (!isAlone || prose.length > LONGEST_COMMONPLACE || /\b(?:never|not|no|only)\b|n['’]t\b|,/i.test(prose)) return false
  if (!(isDirective(statement) || COMMONPLACE_ORDER.test(prose)) || saysWhen(statement) || givesReason(statement)) return false
  const terms = tellingTermsOf(prose)
  return terms.length > 0 && terms.every(term => COMMONPLACE.has(term))
}

/** A warning or advice that does not say what to do. */
export function isVague(statement: Statement): boolean {
  return isLittleBut(VAGUE, statement, 3) && !givesReason(statement)
}

export function isEmptyAdvice(statement: Statement): boolean {
  return isGeneric(statement) || isVague(statement)
}

export function saysNothing(statement: Statement): boolean {
  return isEmptyAdvice(statement) || isCommonplace(statement)
}

export function fillersIn(statement: Statement): string[] {
  return isProse(statement) ? (statement.prose.match(FILLER) ?? []) : []
}

export function tellsOfIncident(statement: Statement): boolean {
  const { prose } = statement
  return isProse(statement) && (CITED_INCIDENT.test(prose) || (PAST_TIME.test(prose) && MISHAP.test(prose)))
}

/** The opening sentence that Claude Code's `/init` writes. */
export function isBoilerplate(statement: Statement): boolean {
  return BOILERPLATE.test(statement.text)
}

function saysAfter(signal: RegExp, { prose, code }: Statement, words: number): boolean {
  const match = signal.exec(prose)
  return match !== null && contentOf(prose.slice(match.index + match[0].length)).length + Math.min(1, code.length) >= words
}

function isLittleBut(phrases: RegExp, statement: Statement, otherWords: number): boolean {
  if (!isProse(statement) || statement.code.length > 0 || isLeadIn(statement.text) || /\]\(|\w\/\w/.test(statement.text)) return false
  const rest = statement.prose.replace(phrases, '')
  return rest !== statement.prose && contentOf(rest).length <= otherWords
}
