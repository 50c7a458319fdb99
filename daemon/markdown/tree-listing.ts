import type { Block, Span } from '../model/document.js'

export interface TreeEntry extends Span {
  name: string
  /** The names above it, outermost first. */
  parents: string[]
  /** The rest of its line. */
  remark: string
}

const BRANCH = /[├└┣┗]|[|`+\\]--/
const ENTRY = /^([\s│┃├└┣┗─━|`+\\]*(?:-{1,3} ?)?\s*(?:\p{Extended_Pictographic}\uFE0F? *)?)([^\s#│←][^\s←]*)(.*)$/u
const LONGEST_LINE = 400
const PLAIN_LANGUAGES = new Set(['', 'text', 'txt', 'plain', 'plaintext', 'tree', 'sh', 'bash', 'shell', 'console', 'ascii'])

/** A directory tree, drawn with branches or by indentation alone. */
export function isTreeListing(block: Block): boolean {
  const isDrawn = block.kind === 'fence' || (block.kind === 'paragraph' && /[├└]─/.test(block.text))
  if (!isDrawn || !PLAIN_LANGUAGES.has(block.lang ?? '') || /[┌┐┘▼▶►]/.test(block.text)) return false
  const entries = treeEntries(block)
  const pathLike = entries.filter(
    ({ name, remark }) => /\/$|\w\.\w+$|\w\/\w/.test(name) && /^$|^\s*(?:[#(←→—–:-]|\/\/|<-|\s\s)/.test(remark),
  )
  if (entries.length < 2 || !entries.some(entry => entry.name.endsWith('/') || entry.parents.length > 0)) return false
  return pathLike.length >= entries.length * (BRANCH.test(block.text) ? 0.5 : 0.8)
}

export function treeEntries(block: Block): TreeEntry[] {
  const entries: TreeEntry[] = []
  const open: { column: number; name: string }[] = []
  for (const line of block.text.matchAll(/[^\r\n]+/g)) {
    const [, lead = '', written, remark = ''] = ENTRY.exec(line[0].slice(0, LONGEST_LINE)) ?? []
    if (!written || !/[\p{L}\p{N}.]/u.test(written)) continue
    // Text that only continues the remark above it.
    if (lead.includes('│') && !BRANCH.test(lead) && !/[/.]\w|\/$/.test(written)) continue
    const name = written.replace(/[,:]$/, '')
    while ((open.at(-1)?.column ?? -1) >= lead.length) open.pop()
    const start = block.start + line.index + lead.length
    entries.push({ start, end: start + name.length, name, parents: open.map(parent => parent.name), remark })
    open.push({ column: lead.length, name })
  }
  return entries
}
