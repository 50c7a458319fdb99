import type { CheckedClaim } from '../model/claim.js'
import type { FilePatch } from '../repo/git/patch.js'
import { type Swap, swapsOf, wordPattern } from '../repo/history/swaps.js'
import { sum, unique } from '../support/collections.js'
import { withCredentialsMasked } from '../support/credentials.js'
import { isWithin } from '../support/repo-path.js'
import { plural } from '../support/text.js'

/** The lines of a commit's diff that concern one claim. */
export interface Excerpt {
  /** A file, or what became of one. */
  heading: string
  /** Each starts with `-` or `+`. */
  lines: string[]
}

const LONGEST_START = 40

/** `successors` are the names on offer, so that the lines which speak for them are the ones shown. */
export function excerptsOf(claim: CheckedClaim, successors: string[], patch: FilePatch[]): Excerpt[] {
  // The finding itself tells all of a proven move.
  if (claim.type === 'PATH' && claim.rename) return []
  const names = namesOf(claim)
  const swaps = names.flatMap(name => swapsOf(name, patch).flatMap(([first]) => first ?? []))
  const telling = unique(successors.flatMap(text => swaps.find(swap => text.includes(swap.name)) ?? [])).map(swapExcerpt)
  if (claim.type === 'PATH') return [...fateOf(claim, successors, patch), ...telling]
  if (telling.length > 0) return telling
  return names.flatMap(name => removalIn(patch, name, claim, successors)).slice(0, 1)
}

/** The anchor without its call brackets, then the parts by which code would know it. */
export function namesOf({ anchor, type }: CheckedClaim): string[] {
  const whole = anchor.replace(/\(.*\)$/s, '').replace(/^\.\/|\/$/g, '')
  if (type === 'PATH') return [whole]
  const words = whole.split(' ')
  const parts = type === 'SYMBOL' ? whole.split(/\.|::|#/).slice(-1) : type === 'DEP' ? words.slice(0, 1) : words.slice(-1)
  return unique([whole, ...parts]).filter(name => name.length > 1)
}

function swapExcerpt({ file, removed, added, name }: Swap): Excerpt {
  return excerptOf(file, removed, added, added.trimStart().indexOf(name))
}

/** `column` is where the name stands. A screen cuts off the end of a line, so a long start is left out. */
function excerptOf(heading: string, removed: string, added: string | undefined, column: number): Excerpt {
  const shown = (line: string): string =>
    column > LONGEST_START && line.length > column ? `...${line.slice(column - LONGEST_START / 2)}` : line
  const signed = (sign: string, line: string): string => `${sign} ${shown(withCredentialsMasked(line.trim()))}`
  return { heading, lines: [signed('-', removed), ...(added === undefined ? [] : [signed('+', added)])] }
}

/** The size of what was deleted, and of the new files on offer. */
function fateOf({ targets = [] }: CheckedClaim, successors: string[], patch: FilePatch[]): Excerpt[] {
  const size = (files: FilePatch[]): string =>
    plural(sum(files.flatMap(file => file.hunks.map(hunk => hunk.removed.length + hunk.added.length))), 'line')
  const deleted = patch.filter(({ from, to }) => from && !to && targets.some(target => isWithin(target, from)))
  const added = patch.filter(
    ({ from, to }) => to && !from && successors.some(text => `/${to}`.endsWith(`/${text.replace(/^[./]*\//, '')}`)),
  )
  const what = deleted.length === 1 ? deleted[0]?.from : `${deleted.length} files in ${targets.join(', ')}`
  return [
    ...(deleted.length > 0 ? [{ heading: `${what} (deleted, ${size(deleted)})`, lines: [] }] : []),
    ...added.map(file => ({ heading: `${file.to} (new, ${size([file])})`, lines: [] })),
  ]
}

/** By preference in the file that the evidence names, and on a line that has the value which the claim states. */
function removalIn(patch: FilePatch[], name: string, { anchor, evidence }: CheckedClaim, successors: string[]): Excerpt[] {
  const pattern = wordPattern(name, 'i')
  const value = anchor.split(' ').at(-1) ?? ''
  const isNamed = ({ from }: FilePatch): boolean => from !== undefined && Boolean(evidence[0]?.text.includes(from))
  for (const { from, to, hunks } of [...patch.filter(isNamed), ...patch]) {
    const found = hunks.flatMap(hunk => hunk.removed.filter(line => pattern.test(line)).map(line => ({ line, hunk })))
    const best = found.find(({ line }) => line.includes(value)) ?? found[0]
    if (!best) continue
    const { line, hunk } = best
    const start = line.slice(0, Math.max(line.indexOf(value), line.search(pattern) + name.length))
    const added = hunk.added.find(other => other.startsWith(start) || successors.some(text => other.includes(text)))
    return [excerptOf(to ?? `${from} (deleted)`, line, added, line.trimStart().search(pattern))]
  }
  return []
}
