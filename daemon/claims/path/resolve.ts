import { hasFileExtension, isSourceFile } from '../../markdown/path-text.js'
import type { Files } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { globBase } from '../../support/glob.js'
import { childOf, foldersUpFrom, isWithin, nameOf, parentOf, resolveFrom } from '../../support/repo-path.js'
import { type Reference, referenceOf } from './reference.js'

/** What a reference means at one revision. */
export interface Resolution {
  /** More than one for a glob, and for an abbreviation that fits several places. */
  paths: string[]
  /** The folder from which the written path leads to the first of them. */
  base: string
  /** `home`: from where its author stands. `context`: from a folder above or named nearby. `tail`: as the end of a longer path. */
  by: 'home' | 'context' | 'tail'
}

export const IMPLIED_ENDINGS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.py', '.rb', '.rs', '.vue', '.md', '.mdx']

export function resolve(files: Files, reference: Reference): Resolution | undefined {
  const home = homeBases(reference)
  const first = home[0] ?? ''
  const fromHome = matchesFrom(files, reference, first)
  if (fromHome.length > 0) return { paths: fromHome, base: first, by: 'home' }
  for (const base of basesOf(files, reference).slice(1)) {
    const paths = matchesFrom(files, reference, base)
    if (paths.length > 0) return { paths, base, by: home.includes(base) && reference.form === 'link' ? 'home' : 'context' }
  }
  return reference.form === 'link' || reference.form === 'import' ? undefined : byTail(files, reference)
}

/** Every folder that the reference may be relative to, the likeliest first. */
export function basesOf(files: Files, reference: Reference): string[] {
  const [first = '', ...others] = homeBases(reference)
  if (reference.form === 'import' || reference.form === 'link' || reference.form === 'rule') return [first, ...others]
  const near = reference.near.flatMap(text => folderNamedBy(files, text, reference) ?? [])
  const inner = innerPaths(reference)
  return unique([first, ...near.flatMap(base => inner.flatMap(path => resolveFrom(base, path) ?? [])), ...others])
}

function homeBases(reference: Reference): string[] {
  const { form, file, prefix, aliasOf } = reference
  if (aliasOf !== undefined) return [aliasOf]
  const folder = file.path.startsWith('~/') || file.path.startsWith('/') ? '' : parentOf(file.path)
  const upwards = foldersUpFrom(file.scope)
  const starts =
    prefix === '/' ? ['', file.scope] : form === 'link' || form === 'import' ? [folder, ...upwards] : [file.scope, folder, ...upwards]
  return unique(innerPaths(reference).flatMap(inner => starts.flatMap(start => resolveFrom(start, inner) ?? [])))
}

/** The top of a tree is often the project's own name, which is no folder in it. */
function innerPaths({ form, within = '' }: Reference): string[] {
  const inner = within.replace(/^\/+/, '')
  return form === 'tree' && inner ? [inner, inner.split('/').slice(1).join('/')] : [inner]
}

function folderNamedBy(files: Files, text: string, { file }: Reference): string | undefined {
  const named = referenceOf(text, { form: 'code', near: [] }, file)
  const [path] = homeBases(named).flatMap(base => matchesFrom(files, named, base))
  const tail = path === undefined ? byTail(files, named)?.paths : undefined
  const found = path ?? (tail?.length === 1 ? tail[0] : undefined)
  return found === undefined || files.kind(found) === 'dir' ? found : parentOf(found)
}

function matchesFrom(files: Files, reference: Reference, base: string): string[] {
  const path = resolveFrom(base, reference.path)
  if (path === undefined) return []
  // macOS and editors compose accents in different ways.
  const forms = /[^ -~]/.test(path) ? unique([path, path.normalize('NFC'), path.normalize('NFD')]) : [path]
  const stored = forms.find(form => files.kind(form))
  if (stored !== undefined) return [stored]
  if (reference.isGlob) return files.kind(globBase(path)) ? globbed(files, path, reference) : []
  if (reference.isFolder || !(reference.prefix || reference.path.includes('/')) || reference.form === 'import') return []
  // As an import statement names it.
  const stem = path.replace(/\.m?js$/, '')
  return stem === path || reference.path.startsWith('.')
    ? IMPLIED_ENDINGS.map(ending => stem + ending)
        .filter(one => files.kind(one))
        .slice(0, 1)
    : []
}

function globbed(files: Files, pattern: string, { isFolder }: Reference): string[] {
  const matches = isFolder ? [] : files.glob(pattern)
  return matches.length > 0 || /\.\w+$/.test(pattern) ? matches : files.glob(`${pattern}/**`)
}

function byTail(files: Files, reference: Reference): Resolution | undefined {
  // A lone file name after a command is as often the user's own input.
  if (reference.form === 'argument' && !reference.path.includes('/') && !reference.isGlob && !isSourceFile(reference.path)) return undefined
  for (const tail of tailsOf(reference)) {
    const all = reference.isGlob ? globTail(files, tail, reference) : endingWith(files, tail, reference)
    const inScope = all.filter(path => isWithin(reference.file.scope, path))
    const paths = inScope.length > 0 ? inScope : all
    const [first] = paths
    if (first !== undefined) return { paths, by: 'tail', base: first.split('/').slice(0, -reference.path.split('/').length).join('/') }
  }
  return undefined
}

export function tailsOf(reference: Reference): string[] {
  const { path, prefix } = reference
  if (prefix === '/' && !reference.isFolder && !nameOf(path).includes('.')) return []
  if (prefix === '@' && !hasFileExtension(path) && path.split('/').length <= 2) return []
  const whole = innerPaths(reference)
    .filter((inner, index) => inner || index === 0)
    .map(inner => childOf(inner, path).replace(/^(?:\.\.?\/)+/, ''))
  // A package's name, or the project's, may stand for its folder.
  const parts = path.split('/')
  return prefix === '@' && parts.length > 2 ? [...whole, parts.slice(1).join('/')] : whole
}

function endingWith(files: Files, tail: string, { isFolder, prefix }: Reference): string[] {
  const endings = tail.includes('/') && !isFolder && !nameOf(tail).includes('.') && prefix ? ['', ...IMPLIED_ENDINGS] : ['']
  return endings
    .flatMap(ending => files.named(nameOf(tail) + ending).filter(path => `/${path}`.endsWith(`/${tail}${ending}`)))
    .filter(path => !isFolder || files.kind(path) !== 'file')
}

function globTail(files: Files, tail: string, reference: Reference): string[] {
  const base = globBase(tail)
  if (!base) return tail.startsWith('**/') ? [] : globbed(files, `**/${tail}`, reference)
  return files
    .named(nameOf(base))
    .filter(path => path.endsWith(`/${base}`))
    .slice(0, 50)
    .flatMap(folder => globbed(files, folder + tail.slice(base.length), reference))
}

/** The one file or folder that a path in a memory file means, if there is just one. */
export function resolveWritten(files: Files, written: string, file: Reference['file'], near: string[] = []): string | undefined {
  const found = resolve(files, referenceOf(written, { form: 'code', near }, file))
  return found?.paths.length === 1 ? found.paths[0] : undefined
}
