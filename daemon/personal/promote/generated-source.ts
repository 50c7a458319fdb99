import path from 'node:path'
import { generatedBlocksOf } from '../../markdown/generated.js'
import type { Document } from '../../model/document.js'
import { namesIn, readPersonalFile } from '../shared/files.js'
import { isWhollyGenerated } from '../../audits/prose/generated.js'
import type { Paths } from '../../../config/paths.js'

const RULER_MAIN = /(?:^|\/)\.ruler\/(?:AGENTS|instructions)\.md$/
const RULESYNC_RULES = '.rulesync/rules'

/**
 * The files, relative to `root`, from which a tool writes a whole instruction file; the best place for new text comes
 * first. Undefined if no tool does. `document` is missing where the file is not there yet, as in a clone that ignores it.
 */
export function sourcesOf(document: Document | undefined, root: string, paths: Paths): string[] | undefined {
  if (!document) {
    const ruler = namesIn(path.join(root, '.ruler')).flatMap(name => (name.endsWith('.md') ? [`.ruler/${name}`] : []))
    return ruler.length > 0 ? mainFirst(ruler) : rulesyncRoot(root, paths, () => true)
  }
  const lines = new Set(linesOf(document))
  // Rulesync leaves no mark in what it writes, and may be set up for other agents only.
  const rulesync = rulesyncRoot(root, paths, rule => linesOf(rule).some(line => lines.has(line)))
  if (rulesync || !isWhollyGenerated(document)) return rulesync
  return mainFirst(
    generatedBlocksOf(document).flatMap(({ end, source }) => (source && (end === Infinity || source.includes('.ruler/')) ? [source] : [])),
  )
}

function mainFirst(sources: string[]): string[] {
  return sources.toSorted((a, b) => Number(RULER_MAIN.test(b)) - Number(RULER_MAIN.test(a)))
}

function rulesyncRoot(root: string, paths: Paths, isSource: (rule: Document) => boolean): string[] | undefined {
  const name = namesIn(path.join(root, RULESYNC_RULES)).find(one => {
    const rule = readPersonalFile(path.join(root, RULESYNC_RULES, one), paths, [])?.document
    return rule?.frontmatter?.data.root === true && isSource(rule)
  })
  return name === undefined ? undefined : [`${RULESYNC_RULES}/${name}`]
}

/** Two files that have nothing to do with each other may still share a heading. */
function linesOf({ blocks }: Document): string[] {
  const prose = blocks.filter(block => block.kind !== 'heading' && block.text !== '')
  return (prose.length > 0 ? prose : blocks).map(block => block.text)
}
