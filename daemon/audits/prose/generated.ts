import { holds } from '../../claims/inlines.js'
import type { Document, Section } from '../../model/document.js'

/** A comment by which another tool finds the text that it rewrites. */
const MARKER = /^<!--\s*(?:\/|.{0,60}\b(?:begin|start|end)\b.{0,60}-->)/i

/** The section holds such a comment, or stands between two. */
export function isGenerated({ blocks }: Document, section: Section): boolean {
  const markers = blocks.filter(block => MARKER.test(block.text))
  return markers.some(({ start }) => holds(section, start)) || markers.filter(({ start }) => start < section.start).length % 2 === 1
}
