import type { CheckedClaim } from '../../model/claim.js'
import type { Document } from '../../model/document.js'
import type { MemoryFile } from '../../model/source.js'
import type { Files } from '../../repo/types.js'
import { cached, compareText, lookUpBy, unique } from '../../support/collections.js'
import { childOf, foldersUpFrom, nameOf } from '../../support/repo-path.js'
import { isBoilerplate } from '../prose/signals.js'
import { statementsOf } from '../prose/statements.js'
import type { FileKind } from './types.js'

const MAIN_NAME = /^(?:CLAUDE(?:\.local)?|AGENTS|GEMINI)\.md$/
const MANIFESTS = [
  'package.json',
  'pyproject.toml',
  'setup.py',
  'Cargo.toml',
  'go.mod',
  'Gemfile',
  'composer.json',
  'pom.xml',
  'build.gradle',
  'build.gradle.kts',
]
const MOST_POINTER_WORDS = 25

const squeezed = new WeakMap<Document, string>()
const atPath = lookUpBy((file: MemoryFile) => [file.path])
const inScope = lookUpBy((file: MemoryFile) => [file.scope])
const importedBy = lookUpBy((file: MemoryFile) => file.importedBy)

/** The name under which agents find the file, if it is a CLAUDE.md, AGENTS.md or GEMINI.md or the target of such a link. */
export function mainNameOf(file: MemoryFile): string | undefined {
  return [file.path, ...file.aliases].map(nameOf).find(hasMainName)
}

export function hasMainName(path: string): boolean {
  return MAIN_NAME.test(nameOf(path))
}

export function isLocal(file: MemoryFile): boolean {
  return nameOf(file.path) === 'CLAUDE.local.md'
}

/** The files that get a score, outermost first. No text is scored twice: not through a pointer, an import or a copy. */
export function scoredFiles(files: MemoryFile[], claims: CheckedClaim[]): MemoryFile[] {
  const main = files.filter(file => mainNameOf(file) && file.foreign !== 'certain')
  const full = main.filter(file => !pointedAt(file, main, claims).some(target => pointedAt(target, main, claims).length === 0))
  const isTakenIn = (file: MemoryFile): boolean =>
    inScope(full, file.scope).some(
      other => !isLocal(other) && withImports(other, files).includes(file) && !withImports(file, files).includes(other),
    )
  const byText = new Map<string, MemoryFile>()
  for (const file of full.filter(each => !isTakenIn(each)).sort(outermostFirst)) {
    const text = squeezedTextOf(file)
    if (!byText.has(text)) byText.set(text, file)
  }
  return [...byText.values()]
}

/** Equal for copies that differ only in spacing. */
export function squeezedTextOf({ document }: MemoryFile): string {
  return cached(squeezed, document, () => document.text.replace(/\s+/g, ''))
}

/** The files among `others` that a file stands for, if it says nothing but "see there". */
export function pointedAt(file: MemoryFile, others: MemoryFile[], claims: CheckedClaim[]): MemoryFile[] {
  if (file.document.blocks.length > 6) return []
  const targets = statementsOf(file, claims)
    .filter(statement => !isBoilerplate(statement))
    .map(({ text, claims: own }) => {
      if (text.split(' ').length > MOST_POINTER_WORDS) return []
      const linked = own.flatMap(claim => claim.targets ?? []).flatMap(path => atPath(others, path))
      const named = [...importedBy(others, file.path), ...inScope(others, file.scope)].filter(other => text.includes(nameOf(other.path)))
      return unique([...linked, ...named]).filter(other => other !== file)
    })
  return targets.every(found => found.length > 0) ? targets.flat() : []
}

export function withImports(file: MemoryFile, files: MemoryFile[]): MemoryFile[] {
  const parts = new Set([file])
  for (const part of parts) for (const other of importedBy(files, part.path)) parts.add(other)
  return [...parts]
}

export function kindOf(file: MemoryFile, files: Files): FileKind {
  if (isLocal(file)) return 'local'
  if (file.scope === '') return 'project'
  if (/(?:^|\/)plugins\/[^/]+$/.test(file.scope)) return 'plugin'
  return isPackage(file.scope, files) ? 'package' : 'subfolder'
}

export function isPackage(folder: string, files: Files): boolean {
  return MANIFESTS.some(name => files.kind(childOf(folder, name)))
}

export function outermostFirst(a: MemoryFile, b: MemoryFile): number {
  const depth = (file: MemoryFile): number => foldersUpFrom(file.scope).length
  return depth(a) - depth(b) || Number(isLocal(a)) - Number(isLocal(b)) || compareText(a.path, b.path)
}
