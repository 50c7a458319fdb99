import type { Aspect } from '../../audits/placement/judgement.js'
import { bySection } from '../../audits/placement/sections.js'
import type { Site } from '../../audits/placement/site.js'
import type { Statement } from '../../audits/prose/statements.js'
import { isLocal } from '../../audits/score/subjects.js'
import { generatedBlockAt } from '../../markdown/generated.js'
import type { Section, Span } from '../../model/document.js'
import type { MemoryFile } from '../../model/source.js'
import { shortId } from '../../support/hash.js'
import { plainText } from '../statements/identify.js'
import type { Asked } from '../task.js'

/** A section without its subsections, as one question to the reader. */
export interface Passage extends Asked {
  aspect: Aspect
  section: Section
  /** All that is under the heading. */
  body: Span
  statements: Statement[]
}

/** Past this, a section is pasted data, which no answer could rewrite. */
const MAX_LENGTH = 20_000

/** A passage keeps its id while its own words stay, whatever happens to the rest of the file. */
export function passagesOf(file: MemoryFile, site: Site): Passage[] {
  const { path, document } = file
  // A local file gets only G and B.
  const aspects: Aspect[] = isLocal(file) ? ['placement'] : ['placement', 'density']
  const seen = new Map<string, number>()
  return bySection(site.statementsOf(file)).flatMap(([section, statements]) => {
    const blocks = section.blocks.filter(block => block.kind !== 'heading' && !block.text.startsWith('<!--'))
    if (!blocks[0] || statements.every(statement => generatedBlockAt(document, statement))) return []
    const body = { start: blocks[0].outer.start, end: blocks.reduce((end, block) => Math.max(end, block.outer.end), 0) }
    const text = document.text.slice(body.start, body.end)
    if (text.length > MAX_LENGTH) return []
    const words = `${section.title}\n${plainText(text)}`
    const occurrence = seen.get(words) ?? 0
    seen.set(words, occurrence + 1)
    const [line, endLine] = [document.lineOf(body.start), document.lineOf(Math.max(body.start, body.end - 1))]
    return aspects.map(aspect => {
      const id = shortId(aspect === 'placement' ? 'a' : 'd', path, words, occurrence)
      return { id, file: path, line, endLine, text, aspect, section, body, statements }
    })
  })
}
