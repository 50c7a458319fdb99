import { direct } from '../../../model/evidence.js'
import type { Files } from '../../../repo/types.js'
import { childOf, isWithin, nameOf } from '../../../support/repo-path.js'
import { escapeRegExp } from '../../../support/text.js'
import { isPackage } from '../../score/subjects.js'
import { isCodeFile } from '../dimension.js'
import { codePathsNamed } from '../sections.js'
import { defersOn, isTopFile, loadedStatements } from '../top.js'
import type { Rule } from '../types.js'

const SUPPORTING =
  /^(?:\..*|tests?|specs?|e2e|docs?|examples?|samples?|scripts?|fixtures?|bin|tools|config|vendor|third_party|assets|public|benchmarks?|templates?)$/
const OVERVIEW = /\b(?:structure|layout|architecture|directories|folders|packages|modules|components|map)\b/i

export const noOverview: Rule = {
  id: 'H-3',
  row: 'F',
  group: 'Hygiene',
  severity: 'FAIL',
  appliesTo: isTopFile,
  check(audited) {
    if (defersOn(/\b(?:architecture|structure|layout)\b/i, audited)) return []
    const components = componentsOf(audited.file.scope, audited.site.snapshot)
    const statements = loadedStatements(audited)
    const paths = codePathsNamed(statements.flatMap(statement => statement.claims))
    const titled = statements.filter(({ block }) => OVERVIEW.test(block.section.title))
    // Under any heading, a list whose entries open with the components' names is an overview.
    const labels = statements
      .filter(({ block }) => block.kind === 'item' || block.kind === 'row')
      .map(({ text }) => text.split(' ', 1).join())
    const overview = [...titled.map(statement => statement.text), ...labels].join('\n')
    const hasSection = codePathsNamed(titled.flatMap(statement => statement.claims)).length >= 3
    const isNamed = (folder: string): boolean =>
      paths.some(path => isWithin(folder, path)) || new RegExp(`(?<![\\w-])${escapeRegExp(nameOf(folder))}(?![\\w-])`, 'i').test(overview)
    const namesFolders = paths.filter(path => audited.site.snapshot.kind(path) === 'dir').length >= 3
    if (components.length < 2 || namesFolders || hasSection || components.filter(isNamed).length >= 2) return []
    const evidence = [
      direct(
        `among them ${components
          .slice(0, 5)
          .map(folder => `${folder}/`)
          .join(', ')}`,
      ),
    ]
    return [
      { line: 1, reason: `the project has ${components.length} components, and the file gives no overview of its directories`, evidence },
    ]
  },
}

/** Packages one or two levels down, or else three or more folders of code side by side. */
function componentsOf(scope: string, files: Files): string[] {
  const foldersIn = (folder: string): string[] =>
    files
      .list(folder)
      .filter(name => !SUPPORTING.test(name))
      .map(name => childOf(folder, name))
      .filter(path => files.kind(path) === 'dir')
  const top = foldersIn(scope)
  const packages = top.flatMap(folder => (isPackage(folder, files) ? [folder] : foldersIn(folder).filter(inner => isPackage(inner, files))))
  const withCode = top.filter(folder => files.filesUnder(folder).some(isCodeFile))
  return packages.length >= 2 ? packages : withCode.length >= 3 ? withCode : []
}
