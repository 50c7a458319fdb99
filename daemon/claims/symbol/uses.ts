import { docstringsIn, opensComment } from '../../repo/code/comments.js'
import { phrasePattern } from '../../support/text.js'

const LONGEST_LINE = 1000

/** The lines of code that have the name, outside comments and docstrings. */
export function linesUsing(text: string | undefined, name: string): string[] {
  if (!text?.includes(name)) return []
  const word = phrasePattern(name)
  const docstrings = docstringsIn(text)
  const code = [0, ...docstrings.map(({ end }) => end)].map((start, at) => text.slice(start, docstrings[at]?.start)).join('')
  return code.split('\n').filter(line => {
    const at = line.length < LONGEST_LINE && line.includes(name) ? line.search(word) : -1
    return at >= 0 && !opensComment(line.slice(0, at))
  })
}
