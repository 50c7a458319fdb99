import { escapeRegExp } from '../../support/text.js'
import { linesUsing } from './uses.js'

/** `declared`: the file defines the name. `keyed`: it is a key, field or string there. `used`: it may be a library's. */
export type Ownership = 'declared' | 'keyed' | 'used'

export function ownershipIn(text: string | undefined, name: string): Ownership {
  const lines = linesUsing(text, name)
  const some = (source: string): boolean => lines.some(line => new RegExp(source.replaceAll('NAME', escapeRegExp(name))).test(line))
  const declares =
    some(
      String.raw`\b(?:function\*?|class|def|fn|func|fun|const|let|var|val|struct|enum|trait|interface|module|static|record|object|macro_rules!)\s+(?:self\.|\([^)]*\)\s*)?NAME\b(?!\s*=\s*require)`,
    ) ||
    some(String.raw`^\s*(?:export |pub |declare )*type\s+NAME\b\s*[^,\s]`) ||
    some(String.raw`^NAME\s*(?::[^=]+)?=[^=]`) ||
    some(
      String.raw`^\s*(?:[\w<>[\],?]+\s+)*(?<!\b(?:return|await|new|if|else|throw)\s+)NAME\s*(?:<[^>]*>)?\([^()]*\)\s*(?::[^=;]+|throws [\w, ]+)?\{\s*$`,
    )
  if (declares) return 'declared'
  return some(String.raw`["']NAME["']|^\s*NAME\??\s*[:=]|[{,]\s*NAME\s*:|\b(?:env|ENV)\.NAME\b`) ? 'keyed' : 'used'
}

/** It is only a variable inside a function, where a name of that kind is anyone's. */
export function isLocalVariable(text: string | undefined, name: string): boolean {
  const declaration = new RegExp(String.raw`^\s+(?:const|let|var|val)\s+(?:mut\s+)?${escapeRegExp(name)}\b`)
  return linesUsing(text, name).some(line => declaration.test(line))
}
