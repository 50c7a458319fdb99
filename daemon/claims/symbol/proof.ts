import { isSourceFile } from '../../markdown/path-text.js'
import type { Snapshot } from '../../repo/types.js'
import { phrasePattern } from '../../support/text.js'
import { linesUsing } from './uses.js'

const DATA_FILE = /\.(?:json[c5]?|ya?ml|toml)$|(?:^|\/)\.\w+$/

/** The files whose mention of the name is proof. Tools copy memory files into JSON, YAML and TOML, where it stands in a code span. */
export async function filesProving(name: string, snapshot: Snapshot): Promise<string[]> {
  const paths = await snapshot.mentions(name)
  if (paths.some(isSourceFile)) return paths
  const isQuote = await Promise.all(paths.map(async path => DATA_FILE.test(path) && onlyQuotes(await snapshot.read(path), name)))
  return paths.filter((_, index) => !isQuote[index])
}

function onlyQuotes(text: string | undefined, name: string): boolean {
  const word = phrasePattern(name)
  const lines = (text ?? '').split(/\n|\\n/).flatMap(line => linesUsing(line, name))
  return lines.length > 0 && !lines.some(line => word.test(line.replace(/`[^`]*`/g, '')))
}
