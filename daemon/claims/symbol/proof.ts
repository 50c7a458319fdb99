import { isSourceFile } from '../../markdown/path-text.js'
import { DEFINED } from '../../repo/code/scanner.js'
import { isWeakProof } from '../../repo/role.js'
import type { Snapshot } from '../../repo/types.js'
import { escapeRegExp, phrasePattern } from '../../support/text.js'
import { linesUsing } from './uses.js'

const DATA_FILE = /\.(?:json[c5]?|ya?ml|toml)$|(?:^|\/)\.\w+$/

/** The files whose mention of the name is proof. Tools copy memory files into JSON, YAML and TOML, where it stands in a code span. */
export async function filesProving(name: string, snapshot: Snapshot): Promise<string[]> {
  const paths = await snapshot.mentions(name)
  if (paths.some(isSourceFile)) return paths
  const isQuote = await Promise.all(paths.map(async path => DATA_FILE.test(path) && onlyQuotes(await snapshot.read(path), name)))
  return paths.filter((_, index) => !isQuote[index])
}

/** Whether the name stands only in tests, old migrations, samples of settings, or messages such as "x is no longer supported". */
export async function isLeftOver(name: string, paths: string[], snapshot: Snapshot): Promise<boolean> {
  const [path, other] = paths.filter(one => !isWeakProof(one))
  if (path === undefined) return paths.length > 0
  if (other !== undefined || !isSourceFile(path) || (await snapshot.sightings(name))[0]?.usage === DEFINED) return false
  const words = String.raw`(?:[a-z]+ ){3}`
  const inMessage = new RegExp(String.raw`["'][^"'{}=$]*\b(?:${words}\W?${escapeRegExp(name)}\b|${escapeRegExp(name)}\W{0,3} ${words})`)
  const lines = linesUsing(await snapshot.read(path), name)
  return lines.length > 0 && lines.every(line => inMessage.test(line) && line.indexOf(name) === line.lastIndexOf(name))
}

function onlyQuotes(text: string | undefined, name: string): boolean {
  const word = phrasePattern(name)
  const lines = (text ?? '').split(/\n|\\n/).flatMap(line => linesUsing(line, name))
  return lines.length > 0 && !lines.some(line => word.test(line.replace(/`[^`]*`/g, '')))
}
