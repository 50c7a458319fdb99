import type { Fix } from '../../model/finding.js'

import { generatedBlockAt } from '../../markdown/generated.js'

import { type Config, isRuleOn } from '../../../config/defaults.js'
import type { MemoryFile } from '../../model/source.js'
import { digest, shortId } from '../../support/hash.js'
import { isCodeDirectory } from './dimension.js'
import { RULES } from './rules/index.js'
import { overlaps } from './sections.js'
import type { Site } from './site.js'
import type { Audited, FileAudit, Hit, PlacementFinding, Rule } from './types.js'

export interface AuditOptions {
  /** The folder from which roles are seen, relative to the repository. */
  cwd: string
  config: Config
  density: boolean
}

export async function auditFile(file: MemoryFile, site: Site, { cwd, config, density }: AuditOptions): Promise<FileAudit> {
  const audited: Audited = {
    file,
    role: site.roleOf(file, cwd),
    parents: site.parentsOf(file),
    statements: site.statementsOf(file),
    claims: site.claimsOf(file),
    isCodeDirectory: isCodeDirectory(file, site.snapshot),
    site,
  }
  const isOn = (rule: Rule): boolean =>
    isRuleOn(config, rule.id) && isRuleOn(config, rule.row ?? rule.id) && (density || rule.group !== 'Density')
  const results = new Map<Rule, Hit[]>()
  for (const rule of RULES.filter(each => isOn(each) && (each.appliesTo?.(audited) ?? audited.role !== 'local'))) {
    const taken = [...results].flatMap(([other, hits]) => (rule.yieldsTo?.includes(other.id) ? hits.flatMap(hit => hit.span ?? []) : []))
    const hits = (await rule.check(audited)).filter(({ span }) => !span || !taken.some(other => overlaps(span, other)))
    results.set(
      rule,
      hits.map(hit => ({ ...hit, fixes: hit.fixes?.filter(fix => !editsGenerated(fix, audited)) })).sort((a, b) => a.line - b.line),
    )
  }
  return {
    path: file.path,
    role: audited.role,
    dimension: audited.isCodeDirectory ? 'code-directory' : 'classic',
    parent: audited.parents[0]?.path ?? null,
    lines: file.document.lineCount,
    tokens: file.tokens,
    findings: [...results].flatMap(([rule, hits]) => findingsOf(rule, hits, file)),
    passed: [...results].flatMap(([rule, hits]) => (hits.length === 0 ? [rule.id] : [])),
  }
}

function editsGenerated({ operations }: Fix, { site, file }: Audited): boolean {
  return operations.some(
    edit =>
      edit.kind === 'replace' &&
      edit.file === site.absolute(file.path) &&
      generatedBlockAt(file.document, { start: edit.start, end: edit.start + edit.expected.length }),
  )
}

function findingsOf(rule: Rule, hits: Hit[], { path, document }: MemoryFile): PlacementFinding[] {
  const openings: string[] = []
  return hits.map(({ line, reason, span, evidence = [], fixes = [], severity = rule.severity, claim, tokensSaved }) => {
    const text = span ? document.text.slice(span.start, span.end).trim() : ''
    const opening = text.split(/[\r\n]/, 1).join()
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
      fingerprint: digest(text, ...evidence.flatMap(each => each.commit ?? [])),
      judgment: severity === 'JUDGMENT',
      fixes,
      claim,
      tokensSaved,
    }
  })
}
