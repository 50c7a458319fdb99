import { type Statement, wordingOf } from '../prose/statements.js'
import { wordsOf } from '../../markdown/words.js'

const LOGIC = new Set([
  'only',
  'all',
  'any',
  'if',
  'unless',
  'before',
  'after',
  'until',
  'except',
  'without',
  'instead',
  'or',
  'may',
  'from',
  'than',
])
const NEGATION = /\b(?:no|not|never|avoid|cannot|forbidden)\b|n['’]t\b/gi
const NEGATIVE_CONTEXT = /\b(?:not|never|avoid|bad|wrong|anti-patterns?|forbidden)\b|n['’]t/i
const LEAST_SHARE = 0.7

/**
 * Whether `later` says nothing that `earlier` does not. Wording may be trimmed, but names, numbers, negations and the order of
 * words must agree: "use pnpm, not npm" has the same words as its opposite.
 */
export function restates(later: Statement, earlier: Statement): boolean {
  if (later.content.length > earlier.content.length || later.content.length < earlier.content.length * LEAST_SHARE) return false
  if (!isSubsequence(later.content, earlier.content)) return false
  const isLiteral = later.block.kind === 'fence' || earlier.block.kind === 'fence' || later.content.length < 2
  return (!isLiteral || wordingOf(later) === wordingOf(earlier)) && skeletonOf(later) === skeletonOf(earlier)
}

function skeletonOf({ prose, code, claims, block }: Statement): string {
  const context = (block.leadIn?.text.match(/[^.!?]{0,80}:\W{0,4}$/)?.[0] ?? '') + block.section.title
  return JSON.stringify([
    code.map(span => span.value),
    // A nested item speaks of the item that holds it.
    wordsOf(block.parent?.text ?? ''),
    prose.match(NEGATION)?.length,
    wordsOf(prose.replace(/\bwhen(?:ever)?\b/gi, 'if')).filter(word => LOGIC.has(word) || /\d/.test(word)),
    // The same words can mean another folder's file or script.
    claims.flatMap(claim => (claim.type === 'PATH' || claim.type === 'SCRIPT' ? (claim.targets ?? []) : [])),
    prose.search(NEGATION) < 0 && NEGATIVE_CONTEXT.test(context),
  ])
}

function isSubsequence(part: string[], whole: string[]): boolean {
  let at = 0
  for (const word of whole) if (word === part[at]) at++
  return at === part.length
}
