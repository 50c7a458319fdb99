import path from 'node:path'
import type { Span } from '../../model/document.js'
import type { Fix } from '../../model/finding.js'
import { Draft, type Edit } from '../../queue/drafts.js'
import { EditSet } from '../../queue/edit-set.js'
import { assertHarmless } from '../../queue/obstacles.js'
import type { PlannedEdit } from '../../queue/plan.js'
import { MemdError } from '../../support/errors.js'
import { findingsOf } from '../../verify/findings.js'
import { isAccused } from '../../verify/suspects.js'
import { dismissalTest } from '../refresh.js'
import type { CheckedFile } from './checker.js'
import { disputesIn, type PlacedFinding } from './disputes.js'

/** Edits to the editor's text. They leave no stamp, so that a key press changes only what was underlined. */
export interface QuickFix {
  title: string
  /** The ids of the findings that it mends. */
  ids: string[]
  /** `approve --all` would apply it. */
  proven: boolean
  edits: Edit[]
}

interface Planned extends Span {
  id: string
  fix: Fix
  plan: PlannedEdit[]
}

/** The fixes for findings on the lines of this span. If one of them is proven, also one for all the file's proven fixes. */
export async function quickFixesAt(checked: CheckedFile, span: Span): Promise<{ single: QuickFix[]; allProven?: QuickFix }> {
  const { document } = checked.file
  const [first, last] = [document.lineOf(span.start), document.lineOf(span.end)]
  const isOnTheLines = ({ start, end }: Span): boolean => document.lineOf(start) <= last && first <= document.lineOf(end)
  const isUnderCaret = ({ start, end }: Span): boolean => start <= span.end && span.start <= end
  const planned = await plannedIn(checked)
  const here = planned.filter(isOnTheLines).sort((a, b) => Number(isUnderCaret(b)) - Number(isUnderCaret(a)))
  return {
    single: here.map(({ id, fix, plan }) => ({ title: fix.title, ids: [id], proven: fix.proven, edits: plan })),
    allProven: here.some(({ fix }) => fix.proven) ? combined(planned.filter(({ fix }) => fix.proven)) : undefined,
  }
}

function combined(proven: Planned[]): QuickFix | undefined {
  const edits = new EditSet<PlannedEdit>()
  const ids: string[] = []
  for (const { id, plan } of proven) {
    if (plan.some(edit => edits.collidingWith(edit))) continue
    for (const edit of plan) edits.add(edit)
    ids.push(id)
  }
  if (ids.length < 2) return undefined
  return { title: `apply all ${ids.length} proven fixes in this file`, ids, proven: true, edits: [...edits.byDraft.values()].flat() }
}

async function plannedIn(checked: CheckedFile): Promise<Planned[]> {
  const { workspace, file } = checked
  const draft = new Draft(path.join(workspace.root, file.path), Buffer.from(file.document.text), 0o644)
  return [...(await accusationsIn(checked)), ...disputesIn(checked)].flatMap(({ start, end, finding }) =>
    finding.fixes.flatMap(fix => {
      const plan = fix.operations
        .filter(operation => operation.kind === 'replace')
        .map(operation => ({
          draft,
          operation,
          start: operation.start,
          end: operation.start + operation.expected.length,
          text: operation.text,
        }))
      try {
        assertHarmless(plan, workspace)
        return [{ start, end, id: finding.id, fix, plan }]
      } catch (error) {
        if (error instanceof MemdError) return []
        throw error
      }
    }),
  )
}

async function accusationsIn({ workspace, snapshot, verification, file }: CheckedFile): Promise<PlacedFinding[]> {
  const { root, paths } = workspace
  const claims = verification.claims.filter(claim => claim.file === file.path)
  const isDismissed = dismissalTest(workspace, verification)
  const open = new Map(claims.filter(claim => isAccused(claim) && !isDismissed(claim)).map(claim => [claim.id, claim]))
  const context = { root, paths, stamps: false as const, now: workspace.now(), snapshot: snapshot.fork() }
  const findings = await findingsOf({ ...verification, files: [file], settings: [], claims }, context)
  return findings.flatMap(finding => {
    const claim = open.get(finding.id)
    return claim ? [{ start: claim.start, end: claim.end, finding }] : []
  })
}
