import type { Document } from '../model/document.js'
import type { MemoryFile, Unreached } from '../model/source.js'
import type { Cap } from './types.js'

/** The first line of the file that lies past the cap. `bytesBefore` were spent on other files. */
export function cutOff(file: MemoryFile, agent: string, cap: Cap, bytesBefore = 0): Unreached | undefined {
  const { document } = file
  const { lines = Infinity, bytes = Infinity, characters = Infinity } = cap
  if (document.lineCount <= lines && document.text.length <= characters && bytesBefore + file.tokens * 4 <= bytes) return undefined
  const free = cap.visibleOnly ? invisibleLines(document) : new Set()
  const used = { lines: 0, bytes: bytesBefore, characters: 0 }
  for (let line = 1; line <= document.lineCount; line++) {
    if (free.has(line)) continue
    const text = document.text.slice(
      document.lineSpan(line).start,
      line < document.lineCount ? document.lineSpan(line + 1).start : undefined,
    )
    used.lines++
    used.bytes += Buffer.byteLength(text)
    used.characters += text.length
    const isPast = used.lines > lines || used.bytes > bytes || used.characters > characters
    if (isPast && text.trim()) return { file: file.path, line, agent, reason: `the text from here on is past ${cap.name}` }
  }
  return undefined
}

function invisibleLines(document: Document): Set<number> {
  const comments = document.blocks.filter(block => block.kind === 'html' && block.text.startsWith('<!--'))
  const lines = new Set<number>()
  for (const { start, end } of document.frontmatter ? [document.frontmatter, ...comments] : comments) {
    for (let line = document.lineOf(start); line <= document.lineOf(end - 1); line++) lines.add(line)
  }
  return lines
}
