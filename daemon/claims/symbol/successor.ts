import { groupBy } from '../../support/collections.js'
import { escapeRegExp } from '../../support/text.js'
import { isDistinctive } from './find.js'
import { linesUsing } from './uses.js'

/** The identifier that took a name's place in one commit. */
export interface Successor {
  name: string
  /** False where one line alone fits, and what stands around it has changed too. */
  certain: boolean
}

const MAX_LINES = 40

/** A new identifier that stands in lines which are otherwise the same, but for other names that were replaced as well. */
export function successorOf(name: string, before: string, after: string): Successor | undefined {
  const [oldWords, newWords] = [before, after].map(text => new Set(text.match(/\w+/g))) as [Set<string>, Set<string>]
  const [oldLines, newLines] = [before, after].map(text => text.split('\n').filter(line => line.trim())) as [string[], string[]]
  const isReplaced = (word: string): boolean => word === name || (isDistinctive(word) && !newWords.has(word))
  const shapeOf = (line: string): RegExp => {
    let isNamed = false
    const parts = line
      .trim()
      .split(/(\w+)/)
      .map(part => {
        if (part !== name) return /^\w/.test(part) && isReplaced(part) ? String.raw`\w+` : escapeRegExp(part)
        const source = isNamed ? String.raw`\1` : String.raw`(\w+(?:::\w+)*)`
        isNamed = true
        return source
      })
    return new RegExp(String.raw`^\s*${parts.join('')}\s*$`)
  }
  const isSameAround = (old: number, now: number): boolean => {
    const fits = (step: number): boolean => {
      const [was, is] = [oldLines[old + step], newLines[now + step]]
      return was === undefined || is === undefined ? was === is : shapeOf(was).test(is)
    }
    const opensBlock = (oldLines[old + 1] ?? '').search(/\S/) > (oldLines[old] ?? '').search(/\S/)
    return fits(1) || (!opensBlock && fits(-1))
  }

  const old = [...new Set(linesUsing(before, name))].filter(line => /\w/.test(line.replace(name, ''))).slice(0, MAX_LINES)
  const votes = old.flatMap(line => {
    const shape = shapeOf(line)
    const index = oldLines.indexOf(line)
    const [rivals, fitting] = [fittingIn(oldLines, shape, newWords), fittingIn(newLines, shape, oldWords)]
    // Lines of one shape that were all given new names keep their order.
    const inOrder = rivals.length === fitting.length ? fitting.filter((_, rank) => rivals[rank]?.at === index) : []
    const candidates = (inOrder.length > 0 ? inOrder : fitting).map(({ word, at }) => ({ word, isInPlace: isSameAround(index, at) }))
    const best = candidates.some(({ isInPlace }) => isInPlace) ? candidates.filter(({ isInPlace }) => isInPlace) : candidates
    return new Set(best.map(({ word }) => word)).size === 1 ? best.slice(0, 1) : []
  })
  const [winner, rival] = [...groupBy(votes, ({ word }) => word)]
  if (!winner || rival || winner[1].length * 2 < old.length) return undefined
  return { name: winner[0], certain: winner[1].length > 1 || winner[1].some(({ isInPlace }) => isInPlace) }
}

/** The lines of that shape whose name the other version of the file lacks. */
function fittingIn(lines: string[], shape: RegExp, otherWords: Set<string>): { word: string; at: number }[] {
  return lines.flatMap((line, at) => {
    const word = shape.exec(line)?.[1]
    return word === undefined || word.split('::').every(part => otherWords.has(part)) ? [] : [{ word, at }]
  })
}
