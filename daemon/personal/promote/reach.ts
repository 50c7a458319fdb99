import { namesProject } from '../shared/project.js'
import { sharedTerms, termsOf } from '../../markdown/terms.js'
import { commandsNamedIn } from './commands.js'
import { gistOf, headlineOf } from './memories.js'
import type { Candidate, Memory } from './types.js'

/* How far a memory reaches: this repository, or any. */

const SAYS_HERE = /\b(?:this|our) (?:repo|repository|project|codebase|monorepo|app|service|package)\b/i
const SAYS_EVERYWHERE =
  /\b(?:(?:in|on|for|to) (?:any|every|all)|across(?: all)?) (?:of my |my |their )?(?:repos?|repositor(?:y|ies)|projects?|codebases?)(?![\w-]| files?\b)|\bregardless of (?:the )?(?:repo|project)|\bglobal (?:rule|preference)/i
const IN_EVERY_REPOSITORY = /^(?:README|CLAUDE|AGENTS|MEMORY)(?:\.md)?$|^\.(?:env|gitignore|claude\/?)$/
// A path, a compound identifier or a ticket, which only one code base has.
const CODE_NAME = /`(?!~|\/\w+`)[^`\n]*(?:\w\/|[a-z]_[a-z]|[a-z][A-Z]|\w\.\w)[^`\n]*`|\b\w+\/\w+\/|(?<![Rr]ule )#\d+/
const PROPER_NAME = /(?<=[a-z,] |\()(?!Claude|English|Bash|Windows|Git)[A-Z][a-z]\w*(?![\w-])/g
const DOES_AS_A_PERSON = String.raw`(?:'s (?:time|words|\w+tion)| (?:has |had |\w+ly )?(?:ask|want|prefer|expect|like|sa[iy]|told|correct|confirm|review|find|think|dislike|hate)\w*)`
// Each repository has its own way from a commit to production.
const SHIPPING = /\b(?:origin[ /]|(?:to|into) `?)(?:main|master)\b|\bdeploy(?:s|ing)?\b|\blocalhost\b/
const CITES_INSTRUCTIONS = /\b(?:CLAUDE|AGENTS)\.md\b/
const RULES_PER_CODE_NAME = 4
const SHARE_OF_SUBJECTS = 0.45

/** Its description has the last word: one rule of many may reach further than the rest. */
export function saysEverywhere({ memory }: Candidate): boolean {
  return SAYS_EVERYWHERE.test(gistOf(memory)) && !SAYS_HERE.test(memory.summary)
}

/** Its rules speak of this repository, or name something that is in it. */
export function isAboutHere(candidate: Candidate): boolean {
  const gist = gistOf(candidate.memory)
  // A ban makes no claim that its command exists.
  const namesOwnCommand = commandsNamedIn(gist).some(words => candidate.ownCommands.includes(words.join(' ')))
  return speaksOfHere(candidate) || namesWhatIsHere(candidate, gist) || namesOwnCommand
}

/** Nothing ties it to one code base: no code, no product, and not the things that this repository's files are named after. */
export function isPortable(candidate: Candidate): boolean {
  const { memory, subjects } = candidate
  const { summary, rules } = memory
  const isCode = (text: string): boolean => CODE_NAME.test(withoutCommonFiles(text)) || namesWhatIsHere(candidate, text)
  // One name far down is an example.
  const namesCode = isCode(`${summary}\n${rules[0] ?? ''}`) || rules.filter(isCode).length * RULES_PER_CODE_NAME > rules.length
  const topic = termsOf(headlineOf(memory))
  const isOnSubject = sharedTerms(topic, subjects).length > SHARE_OF_SUBJECTS * topic.size
  const isLocalPolicy = SHIPPING.test(gistOf(memory)) || CITES_INSTRUCTIONS.test(summary)
  return !speaksOfHere(candidate) && !namesCode && !isOnSubject && !namesProduct(memory) && !isLocalPolicy
}

/** Whether the text tells what someone asked for or likes. */
export function tellsOfPerson(text: string, name = String.raw`(?:[Uu]ser|[Hh]e|[Ss]he|[Tt]hey|I|[A-Z][a-z]+)`): boolean {
  return new RegExp(String.raw`\b${name}${DOES_AS_A_PERSON}`).test(text)
}

function speaksOfHere({ memory, workspace }: Candidate): boolean {
  const gist = gistOf(memory)
  return SAYS_HERE.test(gist) || (workspace !== undefined && namesProject(gist, workspace.location))
}

function namesWhatIsHere({ claims }: Candidate, text: string): boolean {
  return claims.some(({ verdict, anchor }) => verdict === 'CONFIRMED' && text.includes(anchor) && !IN_EVERY_REPOSITORY.test(anchor))
}

function withoutCommonFiles(text: string): string {
  return text.replace(/`([^`]*)`/g, (span, code: string) => (IN_EVERY_REPOSITORY.test(code) ? '' : span))
}

/** A capital at the start of the description says nothing, so a name is known by how the whole text writes it. */
function namesProduct({ summary, body }: Memory): boolean {
  const text = `${summary}\n${body}`
  const names = new Set(text.match(PROPER_NAME))
  return (summary.match(/\w+/g) ?? []).some(
    word => names.has(word) && !new RegExp(`\\b${word.toLowerCase()}\\b(?![/.-]\\S)`).test(text) && !tellsOfPerson(text, word),
  )
}
