import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { gzipSync } from 'node:zlib'
import type * as Sarif from 'sarif'
import { isInRepository } from '../../config/paths.js'
import { VERSION } from '../../config/version.js'
import type { Region } from '../../daemon/api/report.js'
import { digest } from '../../daemon/support/hash.js'
import { clip, plural } from '../../daemon/support/text.js'
import { printJson, visible } from '../render/terminal.js'
import { fittingStart } from './fitting.js'
import type { PrintReport } from './index.js'
import { furtherEvidenceOf, historyNoteOf, offerOf, placeOf, type Remark, remarksOf, RULES } from './remarks.js'

/* Code scanning keeps 5,000 results of a run, and refuses a whole file with 25,000, or with 10 MB after gzip. */
const MOST_RESULTS = 5000
const MAX_PACKED_RESULTS_BYTES = 9_000_000
const MAX_MESSAGE_LENGTH = 4000

export const printReport: PrintReport = (report, options) => {
  const remarks = remarksOf(report, options)
  const inside = remarks.filter(remark => isInRepository(remark.file))
  const results = fittingStart(
    resultsOf(inside.slice(0, MOST_RESULTS)),
    start => gzipSync(JSON.stringify(start)).length <= MAX_PACKED_RESULTS_BYTES,
  )
  const leftOut = inside.length - results.length
  const warnings = [
    historyNoteOf(report),
    leftOut > 0 && `${plural(leftOut, 'more result')} did not fit GitHub's limits for SARIF; memd verify lists them all.`,
    // Code scanning reads every location from the repository's root, so it would pin these on other files.
    ...remarks.filter(remark => !isInRepository(remark.file)).map(remark => `${placeOf(remark)} ${remark.message}`),
  ]
  const notifications: Sarif.Notification[] = [
    ...(report.failure ? [{ level: 'error' as const, message: messageOf(report.failure) }] : []),
    ...warnings.flatMap(text => (text ? [{ level: 'warning' as const, message: messageOf(text) }] : [])),
  ]
  const rules = Object.entries(RULES).map(([id, text]) => ({
    id,
    shortDescription: { text },
    fullDescription: { text },
    help: { text: `${text} \`memd approve\` shows the proof and the fix.` },
  }))
  const log: Sarif.Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'memd', version: VERSION, rules } },
        invocations: [{ executionSuccessful: !report.failure, toolExecutionNotifications: notifications }],
        originalUriBaseIds: { SRCROOT: { uri: pathToFileURL(path.join(report.root, path.sep)).href } },
        columnKind: 'utf16CodeUnits',
        results,
        properties: { health: report.health, coverage: report.coverage, since: report.since?.base },
      },
    ],
  }
  printJson(log)
}

/**
 * Code scanning tells alerts apart by `primaryLocationLineHash` alone. Left to itself it would hash the text there, which merges
 * two findings on one line, and reopens a dismissed alert when the next line is edited.
 */
function resultsOf(remarks: Remark[]): Sarif.Result[] {
  const counts = new Map<string, number>()
  return remarks.map(remark => {
    const hash = digest(remark.rule, remark.file, remark.id ?? '')
    const occurrence = (counts.get(hash) ?? 0) + 1
    counts.set(hash, occurrence)
    return resultOf(remark, `${hash}:${occurrence}`)
  })
}

function resultOf(remark: Remark, primaryLocationLineHash: string): Sarif.Result {
  const { rule, level, file, place, message, id, claim } = remark
  const artifactLocation = artifactOf(file)
  const offer = offerOf(remark)
  const fixes = claim?.edits?.map((edits, option): Sarif.Fix => ({
    description: messageOf(claim.fix?.titles[option] ?? ''),
    artifactChanges: [
      { artifactLocation, replacements: edits.map(edit => ({ deletedRegion: regionOf(edit), insertedContent: { text: edit.text } })) },
    ],
  }))
  return {
    ruleId: rule,
    ruleIndex: Object.keys(RULES).indexOf(rule),
    level,
    message: messageOf([message, ...furtherEvidenceOf(remark), ...(offer ? [`fix: ${offer}`] : [])].join('; ')),
    locations: [{ physicalLocation: { artifactLocation, region: regionOf(place ?? { line: 1 }) } }],
    partialFingerprints: { primaryLocationLineHash, ...(id !== undefined && { 'memdId/v1': id }) },
    fixes: fixes?.length ? fixes : undefined,
    properties: claim?.suspect ? { suspect: true } : undefined,
  }
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function messageOf(text: string): Sarif.Message {
  return {
    text: clip(visible(text), MAX_MESSAGE_LENGTH)
      .replace(/[\\[\]]/g, '\\$&')
      .replace(/[{}]/g, '$&$&'),
  }
}

function artifactOf(file: string): Sarif.ArtifactLocation {
  return { uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: 'SRCROOT' }
}

function regionOf({ line, column, endLine, endColumn }: Partial<Region>): Sarif.Region {
  return { startLine: line, startColumn: column, endLine, endColumn }
}
