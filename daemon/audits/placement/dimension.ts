import type { MemoryFile } from '../../model/source.js'
import type { Files } from '../../repo/types.js'
import { childOf, extensionOf, parentOf } from '../../support/repo-path.js'
import { isLocal } from '../score/subjects.js'

const CODE_OR_DATA = new Set(
  `c cc cpp cxx h hpp hh cs py go rs java kt swift m mm ts tsx js jsx lua rb php scala sql yaml yml csv json toml proto fbs gradle cmake tf sh ps1
   mjs cjs gd tscn awk uplugin uproject`.split(/\s+/),
)
const DOCUMENTS = new Set(['md', 'mdx', 'rst', 'txt'])
const SOURCE_NAME = String.raw`\.(?:cpp|h|hpp|cs|py|go|rs|ts|js|lua|yaml|yml|fbs)`
const MARKERS = new RegExp(
  String.raw`^#+ Review Checks|forbidden|gitignored|is a leak|clean checkout|\(see /|must match|don't copy|silent at build|search for usages|\blines? \d|${SOURCE_NAME}\x60`,
  'im',
)
const BAN = /\b(?:do not|don't|never)\b/i
const CODE_REFERENCE = new RegExp(String.raw`\x60|\w${SOURCE_NAME}\b`)

export function isCodeDirectory(file: MemoryFile, files: Files): boolean {
  const { text } = file.document
  const folder = parentOf(file.path)
  const siblings = files
    .list(folder)
    .filter(name => files.kind(childOf(folder, name)) !== 'dir' && !/^(?:CLAUDE(?:\.local)?|AGENTS|GEMINI)\.md$/.test(name))
  if (isLocal(file) || siblings.includes('SKILL.md') || /^[ \t]*claude_md:[ \t]*$/m.test(text)) return false
  const count = (kinds: Set<string>): number => siblings.filter(name => kinds.has(extensionOf(name))).length
  if (count(CODE_OR_DATA) >= Math.max(1, count(DOCUMENTS))) return true
  return MARKERS.test(text) || text.split(/[\r\n]/).some(line => BAN.test(line) && CODE_REFERENCE.test(line))
}

export function isCodeFile(path: string): boolean {
  return CODE_OR_DATA.has(extensionOf(path))
}

export function isDocument(path: string): boolean {
  return DOCUMENTS.has(extensionOf(path))
}
