import { direct } from '../../model/evidence.js'
import { isForeign, isNamedAsTest, isTestOrFixture } from '../../repo/role.js'
import { extensionOf, nameOf, parentOf, resolveFrom } from '../../support/repo-path.js'
import { type Facts, factsOf, unsettled, upheld } from '../facts.js'
import type { ClaimKind } from '../types.js'
import { type ConventionDetail, extractConventions, type NamingStyle } from './find.js'

const STYLES: Record<NamingStyle, RegExp> = {
  kebab: /^[a-z\d]+(-[a-z\d]+)*$/,
  snake: /^[a-z\d]+(_[a-z\d]+)*$/,
  camel: /^[a-z][a-zA-Z\d]*$/,
  pascal: /^[A-Z][a-zA-Z\d]*$/,
}
const SOURCE = /^([cm]?[jt]sx?|vue|svelte|astro|py|rb|go|rs|java|kt|php|cs|swift|dart|exs?|c|cc|cpp|h|hpp)$/
/** Names that a language or framework dictates. */
const DICTATED = /^(README|AGENTS|CLAUDE|index|main|mod|lib|page|layout|route|[_$+[(].*|)$/
const FEWEST_TO_JUDGE = 3

interface Tally {
  following: string[]
  breaking: string[]
}

export const conventionKind: ClaimKind<ConventionDetail> = {
  type: 'CONVENTION',
  extract: extractConventions,
  async check({ detail, file }, snapshot) {
    const paths = detail.named.filter(text => /^[\w.@/-]+(\/\*\*?)?$/.test(text)).map(text => text.replace(/\/\*+$/, ''))
    const [folder] = paths
      .flatMap(text => [file.scope, ''].flatMap(from => resolveFrom(from, text) ?? []))
      .filter(path => snapshot.kind(path) === 'dir')
    if (folder === undefined && paths.some(text => text.endsWith('/'))) return undefined
    const place = folder ?? file.scope
    const extensions = detail.named.flatMap(text => /^\*?\.(\w+)$/.exec(text)?.[1] ?? [])
    const isMeant = (path: string): boolean =>
      extensions.length > 0 ? extensions.includes(extensionOf(path)) : SOURCE.test(extensionOf(path))
    const meant = snapshot.filesUnder(place).filter(path => isMeant(path) && !isForeign(path))
    const { following, breaking } = detail.rule === 'beside' ? tallyTests(meant) : tallyNames(meant, detail.rule)
    const total = following.length + breaking.length
    const share = `${following.length} of ${total} ${detail.rule === 'beside' ? 'test files' : 'files'} in ${place || 'the repository'} follow it`
    if (total === 0) return unsettled(`no file in ${place || 'the repository'} shows it either way`)
    const isMajority = following.length * 2 >= total
    if (breaking.length === 0 || (detail.hedged && isMajority)) return upheld(share, [place])
    if (detail.narrowed || file.kind === 'skill') return unsettled(`it speaks of only some files; ${share}`)
    const evidence = direct(`${isMajority ? '' : 'only '}${share}; ${breaking[0]} does not`)
    // Said of no folder, it may be meant for one language or one part of the project, so it takes more to disprove.
    const isDisproved = folder === undefined ? following.length * 10 < total && detail.named.length === 0 : !isMajority
    if (!isDisproved || total < FEWEST_TO_JUDGE || detail.hedged) return factsOf('partial', evidence)
    return { ...factsOf('refuted', evidence), targets: [place] }
  },
}

/** Whether the tally in a convention's evidence shows more files for it than against. */
export function mostFollow({ evidence }: Pick<Facts, 'evidence'>): boolean {
  const [, following, total] = /(\d+) of (\d+) /.exec(evidence[0]?.text ?? '') ?? []
  return Number(following) * 2 > Number(total)
}

function tallyNames(paths: string[], style: NamingStyle): Tally {
  const stemOf = (path: string): string => nameOf(path).split('.')[0] ?? ''
  // One word in lower case fits three styles, so it is evidence for none of them.
  const telling = paths.filter(path => !DICTATED.test(stemOf(path)) && (style === 'pascal' || !/^[a-z\d]+$/.test(stemOf(path))))
  return split(telling, path => STYLES[style].test(stemOf(path)))
}

function tallyTests(paths: string[]): Tally {
  const withSources = new Set(paths.filter(path => !isTestOrFixture(path)).map(parentOf))
  const tests = paths.filter(path => isNamedAsTest(path) && !/(^|[/._-])(e2e|integration)/.test(path))
  return split(tests, path => withSources.has(parentOf(path).replace(/\/?__tests__$/, '')))
}

function split(paths: string[], follows: (path: string) => boolean): Tally {
  return { following: paths.filter(follows), breaking: paths.filter(path => !follows(path)) }
}
