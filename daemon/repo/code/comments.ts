import type { Span } from '../../model/document.js'

const COMMENT = /^\s*(?:\/\/|\/\*|\*\s|#(?:\s|#)|--\s|<!--|;;|""")|\s(?:\/\/|#)\s/

/** Whether what follows this start of a line is a comment. */
export function opensComment(before: string): boolean {
  return COMMENT.test(before)
}

/** Only where Python documents a module, class or function: other triple-quoted strings hold queries and templates. */
export function docstringsIn(text: string): Span[] {
  const spans: Span[] = []
  for (let start = text.indexOf('"""'); start >= 0;) {
    const close = text.indexOf('"""', start + 3)
    if (close < 0) break
    const before = text.slice(Math.max(0, start - 200), start)
    if (/:\s*\n\s*r?$/.test(before) || (spans.length === 0 && /(?:^|\n)r?$/.test(before))) spans.push({ start, end: close + 3 })
    start = text.indexOf('"""', close + 3)
  }
  return spans
}
