import { holds } from '../../../markdown/inlines.js'
import type { Block, Section } from '../../../model/document.js'
import type { Operation } from '../../../model/finding.js'
import { cached, sum } from '../../../support/collections.js'
import { replaceSpan, wholeLines } from '../../../support/edits.js'
import { nameOf, relativeTo } from '../../../support/repo-path.js'
import { estimateTokens, lineEndOf } from '../../../support/text.js'
import { closeGaps } from '../../prose/cuts.js'
import type { Site } from '../site.js'
import { type Copy, findCopies } from './find.js'
import { hasOwnFrontmatter } from './loading.js'

/** How to be rid of a copy without losing what only it says. */
export interface Removal extends Copy {
  /** Why the file is cut down rather than deleted. */
  staysFor?: string
  operations: Operation[]
  tokensSaved: number
}

const known = new WeakMap<Site, Promise<Removal[]>>()

/** For all of the repository's copies, the largest saving first. */
export function removalsIn(site: Site): Promise<Removal[]> {
  return cached(known, site, async () => {
    const copies = findCopies(site)
    const removals: Removal[] = []
    for (const copy of copies) removals.push(removalOf(copy, ownTextOf(copy) ?? (await mentionOf(copy, copies, site)), site))
    return removals.sort((a, b) => b.tokensSaved - a.tokensSaved)
  })
}

function removalOf(copy: Copy, staysFor: string | undefined, site: Site): Removal {
  const { file, original } = copy
  const { text } = file.document
  const path = site.absolute(file.path)
  if (!staysFor) return { ...copy, operations: [{ kind: 'delete', file: path, expected: text }], tokensSaved: file.tokens }
  const spans = closeGaps(
    text,
    spareBlocks(copy).map(block => wholeLines(text, block.outer)),
  )
  const start = file.document.blocks[0] ? wholeLines(text, file.document.blocks[0].outer).start : 0
  const pointer = `See also \`${relativeTo(file.scope, original.path)}\`.\n\n`.replaceAll('\n', lineEndOf(text))
  let [rest, done] = [pointer, start]
  for (const span of spans) {
    rest += text.slice(done, Math.max(done, span.start))
    done = span.end
  }
  rest = (rest + text.slice(done)).trimEnd() + lineEndOf(text)
  const tokensSaved = file.tokens - estimateTokens(text.slice(0, start) + rest)
  if (tokensSaved <= 0) return { ...copy, staysFor, operations: [], tokensSaved: 0 }
  return { ...copy, staysFor, operations: [replaceSpan(path, text, { start, end: text.length }, rest)], tokensSaved }
}

/** A section with text of its own stays whole, under its headings, but for the shared points of a bullet list that has others too. */
function spareBlocks({ file: { document }, shared }: Copy): Block[] {
  const own = document.blocks.filter(block => !shared.has(block))
  const holdsOwn = (section: Section): boolean => own.some(block => holds(section, block.start))
  const isSparePoint = (block: Block): boolean =>
    block.kind === 'item' &&
    !block.parent &&
    /^[-*+]/.test(document.text.charAt(block.outer.start)) &&
    own.some(other => outermostOf(other).group === block.group)
  const spare = document.sections.flatMap(section => {
    if (section.blocks.some(block => !shared.has(block))) return section.blocks.filter(isSparePoint)
    return section.blocks.slice(section.depth > 0 && holdsOwn(section) ? 1 : 0)
  })
  // An item takes along all that it holds, even a heading.
  return spare.filter(block => !own.some(other => holds(block.outer, other.outer.start)))
}

function outermostOf(block: Block): Block {
  return block.parent ? outermostOf(block.parent) : block
}

function ownTextOf({ file, original, shared }: Copy): string | undefined {
  const own = file.document.blocks.filter(block => !shared.has(block))
  const lines = sum(own.map(block => block.endLine - block.line + 1))
  if (own[0]) return lines === 1 ? `only it has line ${own[0].line}` : `${lines} lines are its own, from line ${own[0].line}`
  return hasOwnFrontmatter(file, original) ? 'its frontmatter has text of its own' : undefined
}

/** A link to a deleted file would break. What the other copies lose does not count. */
async function mentionOf({ file, original }: Copy, copies: Copy[], site: Site): Promise<string | undefined> {
  const { snapshot, verification } = site
  // A bare name that the original has too will still lead somewhere.
  const name = file.path
    .split('/')
    .slice(nameOf(file.path) === nameOf(original.path) ? -2 : -1)
    .join('/')
  const memory = new Map(verification.files.map(each => [each.path, each]))
  for (const path of new Set([...memory.keys(), ...snapshot.glob('**/*.{md,mdc,mdx,rst}')])) {
    const copy = copies.find(each => each.file.path === path)
    const going = copy ? spareBlocks(copy) : []
    const stays = (offset: number): boolean => !going.some(block => holds(block.outer, offset))
    const other = memory.get(path)
    const text = other?.document.text ?? (await snapshot.read(path)) ?? ''
    const places = other ? site.claimsOf(other).flatMap(claim => (claim.targets?.includes(file.path) ? [claim.start] : [])) : []
    for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) places.push(at)
    if (path !== file.path && places.some(stays)) return `${path} names it`
  }
  return undefined
}
