import path from 'node:path'
import type { Span } from '../../model/document.js'
import type { Operation } from '../../model/finding.js'
import { replaceSpan, wholeLines } from '../../support/edits.js'
import { resolveFrom } from '../../support/repo-path.js'
import type { PersonalFile } from '../personal/files.js'

/** A link from MEMORY.md to a memory. */
export interface IndexLink {
  /** The memory's path within the folder. */
  name: string
  line: number
  /** What goes when the memory does: its line, or just the link where the line lists other memories too. */
  span: Span
}

export function linksIn({ absolute, document }: PersonalFile): IndexLink[] {
  const links = document.blocks.flatMap(({ inlines }) =>
    inlines.flatMap(inline => {
      const name = inline.kind === 'link' ? nameOf(inline.value, path.dirname(absolute)) : undefined
      return name === undefined ? [] : [{ name, line: document.lineOf(inline.start), span: { start: inline.start, end: inline.end } }]
    }),
  )
  return links.map((link, at) => {
    const sharesLine = links[at - 1]?.line === link.line || links[at + 1]?.line === link.line
    return sharesLine ? link : { ...link, span: wholeLines(document.text, link.span) }
  })
}

export function unlink({ absolute, document }: PersonalFile, { span }: IndexLink): Operation {
  return replaceSpan(absolute, document.text, span, '')
}

function nameOf(target: string, folder: string): string | undefined {
  const [file = ''] = target.split('#')
  if (!file.endsWith('.md') || /^(?:\w+:|~)/.test(file)) return undefined
  try {
    return resolveFrom('', decodeURIComponent(path.isAbsolute(file) ? path.relative(folder, file) : file))
  } catch {
    return resolveFrom('', file)
  }
}
