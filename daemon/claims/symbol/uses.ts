import { docstringsIn, opensComment } from '../../repo/code/comments.js'
import { indexOfPhrase, linesWith } from '../../support/text.js'

const LONGEST_LINE = 1000

/** The lines of code that have the name, outside comments and docstrings. */
export function linesUsing(text: string | undefined, name: string): string[] {
  if (!text?.includes(name)) return []
  const docstrings = docstringsIn(text)
  const code = [0, ...docstrings.map(({ end }) => end)].map((start, at) => text.slice(start, docstrings[at]?.start)).join('')
  return linesWith(code, name).filter(line => {
    const at = line.length < LONGEST_LINE ? indexOfPhrase(line, name) : -1
    return at >= 0 && !opensComment(line.slice(0, at))
  })
}
