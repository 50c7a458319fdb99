import { sectionLineIn } from '../../claims/path/inside.js'
import { splitLocator } from '../../markdown/path-text.js'
import type { CheckedClaim } from '../../model/claim.js'
import { opensComment } from '../../repo/code/comments.js'
import { outlineOf } from '../../repo/code/outline.js'
import { roleOf } from '../../repo/role.js'
import type { Files } from '../../repo/types.js'
import { escapeRegExp } from '../../support/text.js'

/** Both count from 1, the column in UTF-16 units. */
export interface Position {
  line: number
  column: number
}

const TOP: Position = { line: 1, column: 1 }

/** A verdict names only the file that bears a claim out, so the place in it is looked for here. `memory` is the text that has the claim. */
export async function positionIn(target: string, claim: CheckedClaim, memory: string, files: Files): Promise<Position> {
  const text = await files.read(target)
  if (text === undefined) return TOP
  const lines = text.split(/\r\n|\r|\n/)
  if (claim.type === 'PATH' && !claim.kind) return { line: Math.min(citedLine(claim, memory, text) ?? 1, lines.length), column: 1 }

  // A subagent, skill or command is its whole file.
  if (claim.kind === 'agent' && roleOf(target) === 'document') return TOP

  const names = namesIn(claim)
  const { declarations = [] } = (await outlineOf(files, target)) ?? {}
  for (const name of names) {
    const same = declarations.filter(one => one.name === name)
    const declared = same.find(({ owner }) => owner !== undefined && names.includes(owner)) ?? same.find(({ owner }) => !owner) ?? same[0]
    if (declared) return { line: declared.line, column: Math.max(0, lines[declared.line - 1]?.search(wordPattern(name)) ?? 0) + 1 }
    const written = findName(name, lines)
    if (written) return written
  }
  return TOP
}

/** For `file.ts:12`, `file.ts#L12` and `guide.md#setup`. */
function citedLine({ anchor, start, drift }: CheckedClaim, memory: string, target: string): number | undefined {
  if (drift) return drift.actual
  // An anchor may end before its locator.
  const following = /^[:#][^\s`)\]]*/.exec(memory.slice(start + anchor.length, start + anchor.length + 200))?.[0] ?? ''
  const { locator } = splitLocator(anchor + following)
  const number = /^(?::|#L)([1-9]\d*)/.exec(locator)?.[1]
  if (number) return Number(number)
  return locator.startsWith('#') ? sectionLineIn(target, locator.slice(1)) : undefined
}

/** The most telling first: a task follows its runner and a member its owner, but a version follows its library. */
function namesIn({ type, anchor, correction, stance }: CheckedClaim): string[] {
  const written = (correction?.replacement ?? anchor).replace(/\(.*/s, '')
  const words = written.split(/\s+/).filter(word => /\p{L}/u.test(word))
  const ordered = type === 'DEP' ? words : words.toReversed()
  const parts = ordered.flatMap(word => (word.match(/[\p{L}\d_$-]+/gu) ?? []).toReversed())
  return [...new Set([...ordered, ...parts, ...(stance?.topic.split(' ').slice(-1) ?? []), written])].filter(Boolean)
}

/** The likeliest definition is a key or a rule's name, then a whole string, then any code, and last a comment. */
function findName(name: string, lines: string[]): Position | undefined {
  const [exact, anyCase] = [wordPattern(name), wordPattern(name, 'i')]
  const pattern = lines.some(line => exact.test(line)) ? exact : anyCase
  const hits = lines.flatMap((text, index) => {
    const at = text.search(pattern)
    return at < 0 ? [] : [{ text, at, line: index + 1 }]
  })
  const isKey = ({ text, at }: (typeof hits)[number]): boolean =>
    /(?:^|[{,])\s*["']?$/.test(text.slice(Math.max(0, at - 80), at)) && /^["']?\s*[:=]/.test(text.slice(at + name.length))
  const inCode = hits.filter(({ text, at }) => !opensComment(text.slice(0, at)))
  const best =
    hits.find(isKey) ?? inCode.find(({ text }) => [`'${name}'`, `"${name}"`].some(quoted => text.includes(quoted))) ?? inCode[0] ?? hits[0]
  return best && { line: best.line, column: best.at + 1 }
}

/** `build` is not found in `build-docs`. */
function wordPattern(name: string, flags = ''): RegExp {
  return new RegExp(String.raw`(?<!\w-?)${escapeRegExp(name)}(?![-:]?\w)`, flags)
}
