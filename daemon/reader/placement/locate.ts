import type { Flaw, Judgement } from '../../audits/placement/judgement.js'
import { inheritedFiles } from '../../audits/placement/rules/restated-rule.js'
import { overlaps } from '../../support/edits.js'
import type { Audited } from '../../audits/placement/types.js'
import type { Statement } from '../../audits/prose/statements.js'
import type { Span } from '../../model/document.js'
import type { MemoryFile } from '../../model/source.js'
import { digest } from '../../support/hash.js'
import { isWithin } from '../../support/repo-path.js'
import { plainText } from '../statements/identify.js'
import { editOf } from '../proposal/edit.js'
import type { Passage } from './passages.js'
import { placesOf } from './quoted.js'
import type { Mark, StoredFlaw } from './store.js'

export interface Marked extends Mark {
  span: Span
  statements: Statement[]
}

/** Each place that has the quoted text, with the sentences that it lies in. */
export function marksOf(text: string, file: MemoryFile, among: Statement[], within?: Span): Marked[] {
  return placesOf(text, file.document.text, within).flatMap(span => {
    const statements = among.filter(statement => overlaps(span, statement))
    return statements.length > 0 ? [{ text, span, statements, fingerprint: digest(...statements.map(each => plainText(each.text))) }] : []
  })
}

/** The files in which the original of a copy may stand. */
export function sourcesFor(flaw: Flaw, audited: Audited): MemoryFile[] {
  return flaw === 'repeated' ? [audited.file] : inheritedFiles(audited)
}

/** Why the target cannot be what that flaw points at; undefined if it can. */
export function targetFault(flaw: Flaw, target: string, { file, site }: Audited): string | undefined {
  if (flaw === 'wrong-scope') {
    if (target === file.scope) return 'it names the folder that the text is in already'
    return target === '' || site.snapshot.kind(target) === 'dir' ? undefined : `it names ${target}, which is no folder of the repository`
  }
  const child = site.at(target)
  return child && child.scope !== file.scope && isWithin(file.scope, child.scope)
    ? undefined
    : `it names ${target}, which is no memory file below ${file.path}`
}

/** The flaw at the place where its text is now; undefined once that text, its original or its target has changed. */
export function locate(stored: StoredFlaw, passage: Passage, audited: Audited): Judgement | undefined {
  const { flaw, why, part, original, target, rewrite } = stored
  const { file, site } = audited
  const isSame = (mark: Mark) => (found: Marked) => found.fingerprint === mark.fingerprint
  // Of a sentence that a section has twice, the second is the copy.
  const marked = part && marksOf(part.text, file, passage.statements, passage.body).findLast(isSame(part))
  if ((part && !marked) || (target !== undefined && targetFault(flaw, target, audited) !== undefined)) return undefined
  const statements = marked?.statements ?? passage.statements

  const source = original && sourcesFor(flaw, audited).find(({ path }) => path === original.file)
  const others = source ? site.statementsOf(source).filter(each => !statements.includes(each)) : []
  const originals = source && marksOf(original.text, source, others).find(isSame(original))?.statements
  if (original && !originals) return undefined
  return {
    flaw,
    why,
    section: passage.section,
    statements,
    isWhole: statements.length === passage.statements.length,
    target,
    originals: originals ?? [],
    edit: rewrite === undefined ? undefined : editOf(file.document, marked?.span ?? passage.body, rewrite),
    quotes: [],
    evidence: [],
  }
}
