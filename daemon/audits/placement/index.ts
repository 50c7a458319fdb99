import type { Span } from '../../model/document.js'
import type { Fix } from '../../model/finding.js'

import { generatedBlockAt } from '../../markdown/generated.js'

import { type Config, isRuleOn } from '../../../config/defaults.js'
import type { MemoryFile } from '../../model/source.js'
import { digest, factsFingerprint, shortId } from '../../support/hash.js'
import { isCodeDirectory } from './dimension.js'
import { judgedHit } from './judged-hits.js'
import { type Judged, RULE_OF } from './judgement.js'
import { RULES } from './rules/index.js'
import { isSettled } from './sections.js'
import { overlaps } from '../../support/edits.js'
import { sideRoleOf, type Site } from './site.js'
import type { Audited, FileAudit, Hit, PlacementFinding, Rule } from './types.js'

export interface AuditOptions {
  /** The folder from which roles are seen, relative to the repository. */
  cwd: string
  config: Config
  density: boolean
  /** What a reader has settled in the file. */
  judged?: Judged
  /** All the files of this audit. */
  among?: MemoryFile[]
  isDismissed?: (finding: PlacementFinding) => boolean
}

type Results = Map<Rule, Hit[]>

export function auditedOf(file: MemoryFile, site: Site, cwd = ''): Audited {
  return {
    file,
    role: site.roleOf(file, cwd),
    parents: sideRoleOf(file) ? [] : site.parentsOf(file),
    statements: site.statementsOf(file),
    claims: site.claimsOf(file),
    isCodeDirectory: sideRoleOf(file) !== 'skill' && isCodeDirectory(file, site.snapshot),
    site,
  }
}

export async function auditFile(file: MemoryFile, site: Site, options: AuditOptions): Promise<FileAudit> {
  const { cwd, config, density, judged, among, isDismissed = () => false } = options
  const audited = { ...auditedOf(file, site, cwd), among }
  const rules = RULES.filter(
    rule => isRuleOn(config, rule.id) && isRuleOn(config, rule.row ?? rule.id) && (density || rule.group !== 'Density'),
  )
  let results = await resultsOf(rules, audited)
  if (judged) {
    const declined = [...results].map(([rule, hits]): [Rule, Hit[]] => {
      const findings = findingsOf(rule, hits, audited)
      return [rule, hits.filter((_, at) => findings[at] && isDismissed(findings[at]))]
    })
    results = await withJudgements(rules, await resultsOf(rules, { ...audited, judged }), new Map(declined), { ...audited, judged })
  }
  return {
    path: file.path,
    role: audited.role,
    dimension: audited.isCodeDirectory ? 'code-directory' : 'classic',
    parent: audited.parents[0]?.path ?? null,
    lines: file.document.lineCount,
    tokens: file.tokens,
    findings: [...results].flatMap(([rule, hits]) => findingsOf(rule, hits, audited)),
    passed: [...results].flatMap(([rule, hits]) => (hits.length === 0 ? [rule.id] : [])),
  }
}

export async function findingsBy(rule: Rule, audited: Audited): Promise<PlacementFinding[]> {
  return findingsOf(rule, await rule.check(audited), audited)
}

async function resultsOf(rules: Rule[], audited: Audited): Promise<Results> {
  const results: Results = new Map()
  for (const rule of rules.filter(each => fits(each, audited))) {
    const taken = [...results].flatMap(([other, hits]) => (rule.yieldsTo?.includes(other.id) ? hits.flatMap(hit => hit.span ?? []) : []))
    const stands = (span: Span): boolean =>
      !taken.some(other => overlaps(span, other)) && !(rule.settledBy && isSettled(span, rule.settledBy, audited))
    results.set(
      rule,
      inOrder(
        (await rule.check(audited)).filter(({ span }) => !span || stands(span)),
        audited,
      ),
    )
  }
  return results
}

function fits(rule: Rule, audited: Audited): boolean {
  const side = sideRoleOf(audited.file)
  if (side && !rule.alsoFor?.includes(side)) return false
  return rule.appliesTo?.(audited) ?? audited.role !== 'local'
}

/** A reader's finding is left out where memd has the same one, or the user has dismissed memd's. */
async function withJudgements(rules: Rule[], own: Results, declined: Results, audited: Audited): Promise<Results> {
  const results: Results = new Map()
  const lowValue = [...own].flatMap(([{ id }, hits]) => (id === 'J' ? hits : []))
  for (const rule of rules) {
    const known = [...(own.get(rule) ?? []), ...(declined.get(rule) ?? []), ...(rule.id === 'O' ? lowValue : [])]
    const taken = known.flatMap(({ covers, span }) => covers ?? span ?? [])
    const fresh = (audited.judged?.judgements ?? []).filter(
      ({ flaw, statements }) => RULE_OF[flaw] === rule.id && !statements.every(each => taken.some(span => overlaps(span, each))),
    )
    const hits = [...(own.get(rule) ?? []), ...(await Promise.all(fresh.map(judgement => judgedHit(judgement, audited))))]
    if (own.has(rule) || hits.length > 0) results.set(rule, inOrder(hits, audited))
  }
  return results
}

function inOrder(hits: Hit[], audited: Audited): Hit[] {
  return hits.map(hit => ({ ...hit, fixes: hit.fixes?.filter(fix => !editsGenerated(fix, audited)) })).sort((a, b) => a.line - b.line)
}

function editsGenerated({ operations }: Fix, { site, file }: Audited): boolean {
  return operations.some(
    edit =>
      edit.kind === 'replace' &&
      edit.file === site.absolute(file.path) &&
      generatedBlockAt(file.document, { start: edit.start, end: edit.start + edit.expected.length }),
  )
}

function findingsOf(rule: Rule, hits: Hit[], { file: { path, document }, site }: Audited): PlacementFinding[] {
  const openings: string[] = []
  return hits.map(({ line, reason, span, facts, evidence = [], fixes = [], severity = rule.severity, claim, tokensSaved, reading }) => {
    const text = span ? document.text.slice(span.start, span.end).trim() : (facts?.join('\0') ?? '')
    // Another rewrite or target is another proposal, which an approval of this one must not cover.
    const opening = reading ? JSON.stringify([text, reading.flaw, reading.rewrite, reading.target]) : text.split(/[\r\n]/, 1).join()
    const occurrence = openings.filter(other => other === opening).length
    openings.push(opening)
    return {
      id: shortId('p', path, rule.id, opening, occurrence),
      origin: 'placement',
      rule: rule.id,
      group: rule.group,
      severity,
      bucket: rule.group === 'Other' ? 'SPECIAL' : fixes[0]?.proven ? 'AUTO' : 'DISCUSS',
      file: path,
      line,
      reason,
      evidence,
      fingerprint: reading
        ? factsFingerprint(text, reading.flaw)
        : facts
          ? factsFingerprint(...facts)
          : digest(text, ...evidence.flatMap(each => each.commit ?? [])),
      judgment: severity === 'JUDGMENT',
      fixes,
      claim,
      tokensSaved,
      byReader: reading && true,
      // With it, approval checks the quotes and verifies the new text once more.
      proof: reading?.rewrite === undefined ? undefined : { root: site.snapshot.root, quotes: reading.quotes },
    }
  })
}
