import { isContradicted } from '../../../model/claim.js'
import { groupBy } from '../../../support/collections.js'
import { isDirective } from '../../prose/signals.js'
import { isProse, isProven } from '../../prose/statements.js'
import { wordsOf } from '../../../markdown/words.js'
import { stepFor } from '../awards.js'
import type { Criterion, Weighed } from '../types.js'

const RELATION =
  /\b(?:calls?|imports?|depends? on|talks? to|go(?:es)? through|flows?|feeds?|sends?|reads? from|writes? to|delegates?|wraps?|owns?|consume[sd]|(?:used|called|shared|generated) (?:by|from)|entry ?point|built on|passes|routes? to|belongs? in)\b|→|->/i

export const architecture: Criterion = {
  name: 'architecture',
  max: 20,
  assess({ statements, claims, refuted }) {
    const described = statements.filter(statement => statement.grounding === 'anchored')
    // Each false path cancels a true one, so guessing does not pay.
    const wrong =
      claims.filter(claim => claim.type === 'PATH' && isContradicted(claim)).length + refuted.filter(({ hasPath }) => hasPath).length
    // A rule that mentions a file does not say what the file is for.
    const entries = described.filter(statement => leadsWithName(statement) || !isDirective(statement))
    const parts = onePerPart(entries).slice(wrong)
    const relations = described.filter(
      statement =>
        isProse(statement) &&
        statement.content.length >= 3 &&
        (statement.language?.relation ?? RELATION).test(statement.prose) &&
        partOf(statement),
    )
    const maps = groupBy(entries.filter(leadsWithName), ({ file, block }) =>
      block.kind === 'fence' ? block : block.group === undefined ? undefined : `${file.path}:${block.group}`,
    )
    const map = [...maps].flatMap(([key, rows]) => (key === undefined ? [] : [onePerPart(rows)])).find(rows => rows.length >= 3)
    return {
      awards: [
        ...stepFor(parts, 2, 'two parts that exist, each with its role'),
        ...stepFor(parts, 5, 'five such parts'),
        ...stepFor(relations, 1, 'a boundary or a flow between parts'),
        ...stepFor(map ?? [], 3, 'a table, tree or list that maps the parts'),
      ],
      advice: parts.length < 5 ? 'few real modules described' : map ? 'no boundaries or data flow' : 'no map of the modules',
    }
  },
}

/** A statement describes one part, however many it names: a heap of real paths is no architecture. */
function onePerPart(statements: Weighed[]): Weighed[] {
  return [...groupBy(statements, partOf)].flatMap(([part, about]) => (part === undefined ? [] : about.slice(0, 1)))
}

/** An entry of a map names its part within the first few words. */
function leadsWithName({ claims, start, end, block, file }: Weighed): boolean {
  const ahead = file.document.text.slice(start, claims[0]?.start ?? end)
  return block.kind === 'fence' || block.kind === 'row' || (wordsOf(ahead).length <= 3 && !/\b(?:use|see|run|add)\b/i.test(ahead))
}

function partOf({ claims }: Weighed): string | undefined {
  if (claims.some(claim => claim.type === 'SCRIPT')) return undefined
  const first = claims.find(claim => claim.type === 'PATH') ?? claims.find(claim => claim.type === 'SYMBOL')
  if (!first || !isProven(first)) return undefined
  const part = first.type === 'PATH' ? (first.targets?.[0] ?? first.anchor) : first.anchor
  return /\.mdx?$/.test(part) ? undefined : part
}
