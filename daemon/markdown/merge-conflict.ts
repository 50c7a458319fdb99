import type { Document, Span } from '../model/document.js'
import { cached } from '../support/collections.js'
import { holds } from './inlines.js'

export interface MergeConflict extends Span {
  line: number
  /** It stands wholly in a fence, so it may only show what a conflict looks like. */
  isInFence: boolean
}

const MARKER = /^(?:<{7,} .*|={7,}|>{7,} .*)$/gm
const known = new WeakMap<Document, MergeConflict[]>()

export function mergeConflictsOf(document: Document): MergeConflict[] {
  return cached(known, document, () => {
    const conflicts: MergeConflict[] = []
    let open: { start: number; isDivided: boolean } | undefined
    for (const { 0: marker, index } of document.text.matchAll(MARKER)) {
      if (marker.startsWith('<')) open = { start: index, isDivided: false }
      else if (open && marker.startsWith('=')) open.isDivided = true
      else if (open?.isDivided) {
        const { start } = open
        const isInFence = document.blocks.some(block => block.kind === 'fence' && holds(block, start) && holds(block, index))
        conflicts.push({ start, end: index + marker.length, line: document.lineOf(start), isInFence })
        open = undefined
      }
    }
    return conflicts
  })
}
