import { importsIn } from '../../../markdown/imports.js'
import { direct } from '../../../model/evidence.js'
import type { Operation } from '../../../model/finding.js'
import type { MemoryFile } from '../../../model/source.js'
import { isWithin, parentOf, relativeTo, resolveFrom } from '../../../support/repo-path.js'
import { isSafety, removableBlocks } from '../../prose/cuts.js'
import type { Statement } from '../../prose/statements.js'
import { contentOf, excerpt } from '../../../markdown/words.js'
import { offer, removingBlocks, replacing, textFor } from '../fixes.js'
import { pathsNamed, within } from '../sections.js'
import type { Audited, Hit, Rule } from '../types.js'

const DEFERS =
  /\b(?:see|follow|read|refer to|consult|apply|(?:defined|described|documented|listed|specified|explained|are|is|lives?) in)\b/i
const LIMITED =
  /\b(?:when|before|while|if|for) (?:you(?: are|'re)? )?(?:work|chang|edit|touch|modif|add|writ)\w*|\b(?:its|their) own\b|-specific\b/i
/** Without such a sign, "see there for x" most often points at the child's own subject. */
const FOR_EVERYONE =
  /\b(?:always|must|(?:all|every|any) (?:code|changes?|tasks?|work)|(?:repo|repository|project)-wide|commits?|pull requests?|branch(?:es|ing)?)\b/i
const LONGEST_REFERENCE = 8

/** A signpost for those who work in the child's folder is no dependency. An import is one, and so is sending every reader there. */
export const descendantDependency: Rule = {
  id: 'D',
  group: 'ADP',
  severity: 'FAIL',
  check(audited) {
    const { file, site, statements } = audited
    const imports = importsIn(file.document)
    const descendants = (paths: (string | undefined)[]): MemoryFile[] =>
      paths.flatMap(path => (path && site.at(path)) || []).filter(other => other.scope !== file.scope && isWithin(file.scope, other.scope))
    return statements.flatMap(statement => {
      const children = descendants(within(statement, imports).map(({ target }) => resolveFrom(parentOf(file.path), target)))
      if (children.length > 1) return [hitForSeveral(statement, children, audited)]
      const [imported] = children
      if (imported) return [hitFor(statement, imported, `imports ${imported.path}, which then loads everywhere`, audited)]
      const [named] = descendants(pathsNamed(statement.claims))
      const isDependency =
        named && DEFERS.test(statement.prose) && FOR_EVERYONE.test(statement.prose) && !isSignpost(statement, named, file)
      return isDependency ? [hitFor(statement, named, `sends every reader to ${named.path}: "${excerpt(statement.text)}"`, audited)] : []
    })
  },
}

function isSignpost({ prose, code, block }: Statement, child: MemoryFile, parent: MemoryFile): boolean {
  const withoutMemoryFiles = (text: string): string =>
    text
      .replace(/\]\([^)]{0,500}\)/g, ' ')
      .split(/[\s`[\]]+/)
      .filter(word => !/(?:CLAUDE|AGENTS|GEMINI)\.md/.test(word))
      .join(' ')
  const context = withoutMemoryFiles(
    [prose, ...code.map(span => span.value), block.text, block.parent?.text, block.leadIn?.text, block.section.title].join(' '),
  )
  const folderWords = contentOf(relativeTo(parent.scope, child.scope))
  return block.kind === 'row' || LIMITED.test(context) || contentOf(context).some(word => folderWords.includes(word))
}

/** Imports on consecutive lines are one statement. */
function hitForSeveral(statement: Statement, children: MemoryFile[], audited: Audited): Hit {
  const isNothingElse = statement.text.split(' ').length === children.length
  return {
    line: statement.line,
    span: statement,
    reason: `imports ${children.length} files of folders below it, which then load everywhere`,
    evidence: [direct(children.map(child => child.path).join(', '))],
    fixes: offer(
      'drop the references',
      isNothingElse
        ? removingBlocks(
            audited,
            removableBlocks(audited.statements, other => other === statement),
          )
        : [],
    ),
  }
}

function hitFor(statement: Statement, child: MemoryFile, reason: string, audited: Audited): Hit {
  const { file, site, statements } = audited
  const saysLittleElse = statement.claims.length <= 1 && statement.content.length <= LONGEST_REFERENCE && !isSafety(statement)
  const blocks = saysLittleElse ? removableBlocks(statements, other => other === statement) : []
  const body = { start: child.document.frontmatter?.end ?? 0, end: child.document.text.length }
  const gap = statement.block.endLine > statement.block.line ? '\n' : ''
  const inlined = gap + textFor(file.path, child, body, site).trim()
  const lastLine = file.document.lineSpan(statement.block.endLine)
  const isImportLine = /^@\S+\s*$/.test(file.document.text.slice(lastLine.start, lastLine.end)) && lastLine.start < statement.end
  const reference = isImportLine ? lastLine : blocks[0]?.kind === 'paragraph' && !blocks[0].parent ? statement : undefined
  // Left in place, the child would restate its parent in full.
  const removal: Operation = { kind: 'delete', file: site.absolute(child.path), expected: child.document.text }
  return {
    line: statement.line,
    span: statement,
    reason,
    fixes: [
      ...offer('drop the reference', removingBlocks(audited, blocks)),
      ...offer(
        `inline ${child.path} and delete it`,
        reference && isOnlyUse(statement, child, audited) ? [replacing(audited, reference, inlined), removal] : [],
      ),
    ],
  }
}

/** Nothing else leads to the child, and it holds nothing that inlining leaves behind. */
function isOnlyUse(statement: Statement, child: MemoryFile, { file, site }: Audited): boolean {
  const isNamedElsewhere = site.verification.claims.some(
    claim => claim.type === 'PATH' && claim.targets?.includes(child.path) && claim.file !== child.path && !statement.claims.includes(claim),
  )
  return (
    !isNamedElsewhere && child.aliases.length === 0 && child.importedBy.every(path => path === file.path) && !child.document.frontmatter
  )
}
