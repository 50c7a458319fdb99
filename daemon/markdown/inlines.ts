import type { SyntaxNode } from '@lezer/common'
import type { Inline, Span } from '../model/document.js'

/** The code spans, links and comments of one block, in order. A link comes before the code spans in its label. */
export function inlinesOf(node: SyntaxNode, text: string): Inline[] {
  const marked: Inline[] = []
  node.cursor().iterate(({ name, node: child }) => {
    const inline = name === 'InlineCode' ? codeSpan(child, text) : LINK_NODES.has(name) ? link(child, text) : undefined
    if (inline) marked.push(inline)
  })
  const comments = commentsIn(text, { start: node.from, end: node.to }).filter(
    comment => !marked.some(inline => inline.kind === 'code' && holds(inline, comment.start)),
  )
  return [...comments, ...marked.filter(inline => !comments.some(comment => holds(comment, inline.start)))].sort(
    (a, b) => a.start - b.start,
  )
}

const LINK_NODES = new Set(['Link', 'Image', 'LinkReference'])

export function holds(span: Span, offset: number): boolean {
  return span.start <= offset && offset < span.end
}

export function trimmed(text: string, span: Span): Span {
  let { start, end } = span
  while (start < end && /\s/.test(text.charAt(start))) start++
  while (end > start && /\s/.test(text.charAt(end - 1))) end--
  return { start, end }
}

// The markdown parser rejects a comment that holds `--`, as a stamp that quotes a flag does.
export function commentsIn(text: string, { start, end }: Span): Inline[] {
  const source = text.slice(start, end)
  const comments: Inline[] = []
  for (let open = source.indexOf('<!--'); open >= 0;) {
    const close = source.indexOf('-->', open + 4)
    if (close < 0) break
    comments.push({
      kind: 'comment',
      start: start + open,
      end: start + close + 3,
      value: source.slice(open + 4, close),
      valueStart: start + open + 4,
    })
    open = source.indexOf('<!--', close)
  }
  return comments
}

function codeSpan(node: SyntaxNode, text: string): Inline {
  const content = trimmed(text, { start: node.firstChild?.to ?? node.from, end: node.lastChild?.from ?? node.to })
  return { kind: 'code', start: node.from, end: node.to, value: text.slice(content.start, content.end), valueStart: content.start }
}

function link(node: SyntaxNode, text: string): Inline | undefined {
  const url = node.getChild('URL')
  if (!url) return undefined
  const bracket = text[url.from] === '<' ? 1 : 0
  const [open, close] = node.name === 'LinkReference' ? [] : node.getChildren('LinkMark')
  return {
    kind: 'link',
    start: node.from,
    end: node.to,
    value: text.slice(url.from + bracket, url.to - bracket),
    valueStart: url.from + bracket,
    label: open && close && { start: open.to, end: close.from },
  }
}
