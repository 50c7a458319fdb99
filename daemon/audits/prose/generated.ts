import { generatedBlockAt, generatedBlocksOf } from '../../markdown/generated.js'
import type { Document, Section } from '../../model/document.js'

/** Another tool rewrites the section, or a part of it. */
export function isGenerated(document: Document, section: Section): boolean {
  return generatedBlockAt(document, section) !== undefined
}

/** Another tool writes the file anew, so nothing that is added to it would last. */
export function isWhollyGenerated(document: Document): boolean {
  return generatedBlocksOf(document).some(block => block.end === Infinity)
}
