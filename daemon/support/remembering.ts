import { sharedCache } from './recent.js'

const MOST_TEXTS = 2000
const LONGEST_TEXT = 1000

/** For a pure function that several rules apply to the same sentences. Its results are shared, so nobody may change them. */
export function remembering<Result extends object | boolean>(compute: (text: string) => Result): (text: string) => Result {
  const known = sharedCache(new Map<string, Result>())
  return text => {
    let result = known.get(text)
    if (result !== undefined) return result
    result = compute(text)
    if (known.size >= MOST_TEXTS) known.clear()
    // The text may be a slice that would keep its whole file in memory, hence the copy.
    if (text.length <= LONGEST_TEXT) known.set(Buffer.from(text, 'utf16le').toString('utf16le'), result)
    return result
  }
}
