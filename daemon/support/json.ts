import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser'

/** JSON as people write it, with comments and trailing commas. The error names the line. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    const errors: ParseError[] = []
    const value: unknown = parse(text, errors, { allowTrailingComma: true })
    const [first] = errors
    if (!first) return value
    const cause = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase()
    throw new Error(`invalid JSON at line ${text.slice(0, first.offset).split('\n').length}: ${cause}`)
  }
}
