import type { SyntaxNode } from '@lezer/common'
import type { Block, Section, Span } from '../model/document.js'
import { commentsIn, inlinesOf, trimmed } from './inlines.js'

type Position = Pick<Block, 'parent' | 'leadIn' | 'group'>

/** Flattens the markdown tree into blocks and sections. */
export class BlockReader {
  readonly blocks: Block[] = []
  readonly sections: Section[]
  #section: Section
  #groups = 0

  constructor(
    private readonly text: string,
    private readonly lineOf: (offset: number) => number,
    bodyStart: number,
  ) {
    this.#section = { title: '', depth: 0, line: lineOf(bodyStart), start: bodyStart, end: text.length, blocks: [] }
    this.sections = [this.#section]
  }

  readChildren(container: SyntaxNode, position: Position = {}, from = container.firstChild): void {
    let { leadIn } = position
    for (let node = from; node; node = node.nextSibling) {
      if (node.name.endsWith('Mark')) continue
      const block = this.#read(node, { parent: position.parent, leadIn })
      if (block?.kind !== 'html') leadIn = block?.kind === 'paragraph' ? block : undefined
    }
  }

  #read(node: SyntaxNode, position: Position): Block | undefined {
    const { name } = node
    if (name.includes('Heading')) return this.#heading(node)
    if (name === 'Paragraph' || name === 'LinkReference')
      return this.#add('paragraph', node, { parent: position.parent, inlines: inlinesOf(node, this.text) })
    if (name === 'FencedCode' || name === 'CodeBlock') return this.#fence(node, position)
    if (name === 'HorizontalRule') return this.#add('rule', node, {})
    if (name === 'BulletList' || name === 'OrderedList') this.#list(node, { ...position, group: ++this.#groups })
    else if (name === 'Table') this.#table(node, { ...position, group: ++this.#groups })
    else if (name === 'Blockquote') this.readChildren(node, position)
    else return this.#add('html', node, { parent: position.parent, inlines: commentsIn(this.text, spanOf(node)) })
    return undefined
  }

  #heading(node: SyntaxNode): Block {
    const marks = node.getChildren('HeaderMark')
    const opening = marks.find(mark => mark.from === node.from)
    const closing = marks.find(mark => mark.from !== node.from)
    const span = trimmed(this.text, { start: opening?.to ?? node.from, end: closing?.from ?? node.to })
    const depth = Number(node.name.at(-1))
    let parent: Section | undefined = this.#section
    for (; parent && (parent.depth >= depth || parent.depth === 0); parent = parent.parent) parent.end = node.from
    this.#section = {
      title: this.text.slice(span.start, span.end),
      depth,
      line: this.lineOf(node.from),
      start: node.from,
      end: this.text.length,
      parent,
      blocks: [],
    }
    this.sections.push(this.#section)
    return this.#add('heading', node, { inlines: inlinesOf(node, this.text) }, span)
  }

  #fence(node: SyntaxNode, position: Position): Block {
    const info = node.getChild('CodeInfo')
    const lines = node.getChildren('CodeText')
    const lang = info ? (/^[\w+#-]*/.exec(this.text.slice(info.from, info.to))?.[0].toLowerCase() ?? '') : ''
    let start = lines[0]?.from ?? node.to
    // Keep the first line's indentation, so that all lines of an indented fence line up.
    while (lines.length > 0 && /[ \t]/.test(this.text.charAt(start - 1))) start--
    const end = Math.max(start, trimmed(this.text, { start, end: lines.at(-1)?.to ?? start }).end)
    return this.#add('fence', node, { ...position, lang }, { start, end })
  }

  #list(list: SyntaxNode, position: Position): void {
    for (const node of list.getChildren('ListItem')) {
      const mark = node.getChild('ListMark')
      const first = mark?.nextSibling ?? null
      const paragraph = first?.name === 'Paragraph' ? first : undefined
      const span = paragraph ? trimmed(this.text, spanOf(paragraph)) : { start: mark?.to ?? node.from, end: mark?.to ?? node.from }
      const item = this.#add('item', node, { ...position, inlines: paragraph ? inlinesOf(paragraph, this.text) : [] }, span)
      this.readChildren(node, { parent: item, leadIn: item }, paragraph ? paragraph.nextSibling : first)
    }
  }

  #table(table: SyntaxNode, position: Position): void {
    let header: Block | undefined
    for (const node of [...table.getChildren('TableHeader'), ...table.getChildren('TableRow')]) {
      const row = this.#add('row', node, { ...position, header, inlines: inlinesOf(node, this.text), cells: this.#cells(node) })
      header ??= row
    }
  }

  // Empty cells have no node, so the pipes decide.
  #cells(row: SyntaxNode): Span[] {
    const { start, end } = trimmed(this.text, spanOf(row))
    const cells: Span[] = []
    let from = start
    for (const pipe of row.getChildren('TableDelimiter')) {
      if (pipe.from > start) cells.push(trimmed(this.text, { start: from, end: pipe.from }))
      from = pipe.to
    }
    if (from < end) cells.push(trimmed(this.text, { start: from, end }))
    return cells
  }

  #add(kind: Block['kind'], node: SyntaxNode, fields: Partial<Block>, content?: Span): Block {
    const outer = trimmed(this.text, spanOf(node))
    const span = content ?? outer
    const lines = kind === 'fence' ? outer : span
    const block: Block = {
      kind,
      ...span,
      text: this.text.slice(span.start, span.end),
      line: this.lineOf(lines.start),
      endLine: this.lineOf(Math.max(lines.start, lines.end - 1)),
      outer,
      inlines: [],
      section: this.#section,
      ...fields,
    }
    this.blocks.push(block)
    this.#section.blocks.push(block)
    return block
  }
}

function spanOf(node: SyntaxNode): Span {
  return { start: node.from, end: node.to }
}
