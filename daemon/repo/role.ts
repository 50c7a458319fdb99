import { remembering } from '../support/remembering.js'
import { extensionOf, nameOf, parentOf } from '../support/repo-path.js'

/** What a file is to the project, as far as its path tells. `generated` covers lockfiles, data and binaries, which nobody writes by hand. */
export type Role = 'dependency' | 'fixture' | 'document' | 'generated' | 'test' | 'example' | 'source'

const DEPENDENCY_FOLDER =
  /(^|\/)(node_modules|bower_components|site-packages|\.?venv|Pods|(vendor|vendored|third[_-]party)\/[^/]+|\.claude\/worktrees)\//
const FIXTURE_NAME = /^(?:_*(?:test[_-]?)?fixtures?_*|test[_-]?data|template|starter|boilerplate|skeleton|.*\{\{.*)$/i
/** `template-engine` and `templates` may be a part of the project itself. */
const FIXTURE_LIKE_NAME = /^(?:.+[_-])?(?:fixture|template|starter|boilerplate|scaffold|skeleton)s?(?:[_-].+)?$/i
const TEST_FOLDER = /(?:^|\/)(?:_*[Tt]ests?_*|specs?|e2e|[\w.]+\.\w*Tests)\//
const TEST_NAME = /[._-](?:test|spec)s?\.\w+$|^test_|[a-z]Tests?\.(?:java|kt|cs|php|swift)$/
const MIGRATION =
  /(?:^|\/)(?:migrations?|migrate|versions|drizzle)\/(?:.*\/)?(?:[^/]*\.sql|[VUm]?(?:ersion)?[\da-f]{3,}[^/]*\.(?:rb|py|php|[jt]s|cs|go|exs))$/i
const EXAMPLE_FOLDER = /(?:^|\/)(?:examples?|samples?|demos?)\//

const DOCUMENT_EXTENSIONS = new Set('md mdx mdc markdown rst txt adoc ipynb'.split(' '))
const DOCUMENT_NAME = /^(?:change(?:log|s)|history|news|readme|licen[cs]e)$|^\.\w*(?:rules|hints)$/i
const GENERATED_EXTENSIONS = new Set(
  `log lock lockb sum snap map svg csv tsv patch diff po har jsonl ndjson png jpg jpeg gif webp avif ico icns bmp tiff pdf mp3 mp4 mov wav
   ogg webm woff woff2 ttf otf eot zip gz tgz bz2 xz zst tar jar class wasm bin exe dll so dylib a o pyc db sqlite parquet`.split(/\s+/),
)
const GENERATED_NAME = /[-.]lock\.(?:json|ya?ml)$|\.min\.\w+$/i

/** A folder's path must end in `/`. */
export function roleOf(path: string): Role {
  if (DEPENDENCY_FOLDER.test(path)) return 'dependency'
  if (isInFixture(parentOf(path))) return 'fixture'
  return nonCodeRoleOf(path) ?? (TEST_FOLDER.test(path) || isNamedAsTest(path) ? 'test' : EXAMPLE_FOLDER.test(path) ? 'example' : 'source')
}

/** Code or config, wherever it lies. */
export function isCode(path: string): boolean {
  return nonCodeRoleOf(path) === undefined && !path.includes('node_modules/')
}

/** It belongs to another project, real or made up, so it says nothing of this one and may be broken on purpose. */
export function isForeign(path: string): boolean {
  return ['dependency', 'fixture'].includes(roleOf(path))
}

export function isTestOrFixture(path: string): boolean {
  return ['test', 'fixture'].includes(roleOf(path))
}

/** A step in a database's past, which goes on naming what later steps removed. */
export function isMigration(path: string): boolean {
  return MIGRATION.test(path) && roleOf(path) === 'source'
}

/** What goes on naming a thing after the code has dropped it. */
export function isWeakProof(path: string): boolean {
  return isTestOrFixture(path) || isMigration(path) || nameOf(path).startsWith('.env.')
}

export function isNamedAsTest(path: string): boolean {
  return TEST_NAME.test(nameOf(path))
}

/** Whether a folder of this name is a fixture or a template, or may hold some in folders of their own. */
export function fixtureFolder(name: string): 'is' | 'may-hold' | undefined {
  return FIXTURE_NAME.test(name) ? 'is' : FIXTURE_LIKE_NAME.test(name) ? 'may-hold' : undefined
}

const isInFixture = remembering(folder => {
  const folders = folder.split('/').map(fixtureFolder)
  return folders.includes('is') || folders.slice(0, -1).includes('may-hold')
})

function nonCodeRoleOf(path: string): Role | undefined {
  const [name, extension] = [nameOf(path), extensionOf(path)]
  if (DOCUMENT_EXTENSIONS.has(extension) || DOCUMENT_NAME.test(name)) return 'document'
  return GENERATED_EXTENSIONS.has(extension) || GENERATED_NAME.test(name) ? 'generated' : undefined
}
