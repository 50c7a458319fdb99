import { covers, wordingKey } from '../../markdown/similarity.js'
import { type Statement as Meaning, statementOf } from '../../markdown/statement.js'
import { tokensOf } from '../../markdown/terms.js'
import { wordsIn } from '../../markdown/vocabulary.js'
import { cached } from '../../support/collections.js'
import { type Statement, wordingOf } from '../prose/statements.js'

const LOGIC = new Set(wordsIn('only all any if unless before after until except without instead or may from than off out down'))
const NEGATION = /\b(?:no|not|never|avoid|cannot|forbidden)\b|n['’]t\b/gi
const NEGATIVE_CONTEXT = /\b(?:not|never|avoid|bad|wrong|anti-patterns?|forbidden)\b|n['’]t/i
const LEAST_SHARE = 0.7

const meanings = new WeakMap<Statement, Meaning>()

/**
 * Whether `later` says nothing that `earlier` does not. Wording may be trimmed, but names, numbers, negations and the order of
 * words must agree: "use pnpm, not npm" has the same words as its opposite.
 */
export function restates(later: Statement, earlier: Statement): boolean {
  const [part, whole] = [meaningOf(later), meaningOf(earlier)]
  if (part.stems.length < whole.stems.length * LEAST_SHARE || !covers(whole, part, 'stems')) return false
  const isLiteral = later.block.kind === 'fence' || earlier.block.kind === 'fence' || later.content.length < 2
  return (!isLiteral || wordingOf(later) === wordingOf(earlier)) && skeletonOf(later) === skeletonOf(earlier)
}

export function meaningOf(statement: Statement): Meaning {
  return cached(meanings, statement, () => statementOf(statement.prose))
}

function skeletonOf({ prose, code, claims, block }: Statement): string {
  const context = (block.leadIn?.text.match(/[^.!?]{0,80}:\W{0,4}$/)?.[0] ?? '') + block.section.title
  return JSON.stringify([
    code.map(span => span.value),
    // A nested item speaks of the item that holds it.
    wordingKey(block.parent?.text ?? ''),
    prose.match(NEGATION)?.length,
    tokensOf(prose.replace(/\bwhen(?:ever)?\b/gi, 'if'))
      .map(({ word }) => word.toLowerCase())
      .filter(word => LOGIC.has(word) || /\d/.test(word)),
    // The same words can mean another folder's file or script.
    claims.flatMap(claim => (claim.type === 'PATH' || claim.type === 'SCRIPT' ? (claim.targets ?? []) : [])),
    prose.search(NEGATION) < 0 && NEGATIVE_CONTEXT.test(context),
  ])
}
