import { escapeRegExp, indexOfPhrase } from '../../support/text.js'
import { linesUsing } from './uses.js'

/** `declared`: the file defines the name. `keyed`: it is a key, field or string there. `used`: it may be a library's. */
export type Ownership = 'declared' | 'keyed' | 'used'

/** Stands for the name in a line, so that the patterns are compiled once for all names. */
const NAME = '_0name0_'
const patternOf = (...sources: string[]): RegExp => new RegExp(sources.join('|').replaceAll('NAME', NAME))
const DECLARES = patternOf(
  String.raw`\b(?:function\*?|class|def|fn|func|fun|const|let|var|val|struct|enum|trait|interface|module|static|record|object|macro_rules!)\s+(?:self\.|\([^)]*\)\s*)?NAME\b(?!\s*=\s*require)`,
  String.raw`^\s*(?:export |pub |declare )*type\s+NAME\b\s*[^,\s]`,
  String.raw`^NAME\s*(?::[^=]+)?=[^=]`,
  String.raw`^\s*(?:[\w<>[\],?]+\s+)*(?<!\b(?:return|await|new|if|else|throw)\s+)NAME\s*(?:<[^>]*>)?\([^()]*\)\s*(?::[^=;]+|throws [\w, ]+)?\{\s*$`,
)
const IS_KEY = patternOf(String.raw`["']NAME["']|^\s*NAME\??\s*[:=]|[{,]\s*NAME\s*:|\b(?:env|ENV)\.NAME\b`)

export function ownershipIn(text: string | undefined, name: string): Ownership {
  const lines = linesUsing(text, name).map(line => marked(line, name))
  return lines.some(line => DECLARES.test(line)) ? 'declared' : lines.some(line => IS_KEY.test(line)) ? 'keyed' : 'used'
}

function marked(line: string, name: string): string {
  const at = indexOfPhrase(line, name)
  return at < 0 || name === '' ? line : line.slice(0, at) + NAME + marked(line.slice(at + name.length), name)
}

/** It is only a variable inside a function, where a name of that kind is anyone's. */
export function isLocalVariable(text: string | undefined, name: string): boolean {
  const declaration = new RegExp(String.raw`^\s+(?:const|let|var|val)\s+(?:mut\s+)?${escapeRegExp(name)}\b`)
  return linesUsing(text, name).some(line => declaration.test(line))
}
