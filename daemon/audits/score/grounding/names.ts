import { holds } from '../../../markdown/inlines.js'
import type { Block, Section } from '../../../model/document.js'
import type { CheckedClaim } from '../../../model/claim.js'
import { groupBy } from '../../../support/collections.js'
import { isProven } from '../../prose/statements.js'
import type { Invocation, Runnable } from '../types.js'

/** Something real that a statement speaks of. `text` is how it is written. */
export type Name = { text: string } & (
  { kind: 'path'; path: string } | { kind: 'command'; invocation: Invocation } | { kind: 'code'; definedIn?: string }
)

export interface Names {
  own: Name[]
  /** For a statement that names nothing: what the sentence before it, its parent item, lead-in or heading names. */
  around: Name[]
}

const MOST_NAMES = 8

/** For each of one file's statements. `claims` are the file's, those in its headings too. */
export function namesIn(statements: Runnable[], claims: CheckedClaim[]): (Names & { statement: Runnable })[] {
  const own = statements.map(ownNames)
  const byBlock = groupBy(statements.keys(), at => statements[at]?.block)
  const firstIn = (block: Block | undefined, before = Infinity): Name[] =>
    (byBlock.get(block) ?? []).flatMap(at => (at < before ? (own[at] ?? []) : [])).slice(0, 2)
  const inHeading = (section: Section | undefined): Name[] => {
    const heading = section?.blocks[0]
    if (heading?.kind !== 'heading') return []
    const named = claims.filter(claim => holds(heading, claim.start) && isProven(claim)).map(nameOfClaim)
    return named.length > 0 ? named : inHeading(section?.parent)
  }
  const headings = new Map([...groupBy(statements, ({ block }) => block.section).keys()].map(section => [section, inHeading(section)]))

  return statements.map((statement, at) => {
    const { block } = statement
    const next = statements[at + 1]
    const named = own[at]?.length || !next || !introduces(statement, next) ? (own[at] ?? []) : (own[at + 1] ?? []).filter(isCommand)
    const nearest = [
      block.kind === 'fence' ? [] : firstIn(block, at),
      firstIn(block.parent),
      firstIn(block.leadIn),
      headings.get(block.section) ?? [],
    ]
    return { statement, own: named, around: named.length > 0 ? [] : (nearest.find(names => names.length > 0) ?? []) }
  })
}

/** A comment on the line above a command, or the sentence that leads into its fence. */
export function introduces(statement: Runnable, { block }: Runnable): boolean {
  if (block.kind !== 'fence') return false
  return statement.block === block ? statement.text.startsWith('#') : statement.block === block.leadIn
}

function isCommand({ kind }: Name): boolean {
  return kind === 'command'
}

function ownNames({ claims, code, invocations }: Runnable): Name[] {
  const proven = claims.filter(claim => isProven(claim) && !invocations.some(invocation => holds(invocation, claim.start)))
  const unclaimed = code.filter(span => ![...proven, ...invocations].some(({ start }) => holds(span, start)))
  return [
    ...invocations.map((invocation): Name => ({ kind: 'command', text: invocation.line, invocation })),
    ...proven.map(nameOfClaim),
    ...unclaimed.map(({ value }): Name => ({ kind: 'code', text: value })),
  ].slice(0, MOST_NAMES)
}

function nameOfClaim({ type, anchor, targets }: CheckedClaim): Name {
  const folderOfGlob = /^([^*]+)\/[^/]*\*/.exec(anchor)?.[1]
  const target = type === 'PATH' ? targets?.[0] : undefined
  const path = folderOfGlob && target?.includes(folderOfGlob) ? target.slice(0, target.indexOf(folderOfGlob)) + folderOfGlob : target
  return path === undefined
    ? { kind: 'code', text: anchor, definedIn: type === 'SYMBOL' ? targets?.[0] : undefined }
    : { kind: 'path', text: anchor, path }
}
