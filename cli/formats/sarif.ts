import path from 'node:path'
import { pathToFileURL } from 'node:url'
import type * as Sarif from 'sarif'
import { VERSION } from '../../config/version.js'
import type { Region } from '../../daemon/api/report.js'
import { printJson, visible } from '../render/terminal.js'
import type { PrintReport } from './index.js'
import { furtherEvidenceOf, historyNoteOf, offerOf, type Remark, remarksOf, RULES } from './remarks.js'

export const printReport: PrintReport = (report, options) => {
  const note = historyNoteOf(report)
  const notifications: Sarif.Notification[] = [
    ...(report.failure ? [{ level: 'error' as const, message: messageOf(report.failure) }] : []),
    ...(note ? [{ level: 'warning' as const, message: { text: note } }] : []),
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
        results: remarksOf(report, options).map(resultOf),
        properties: { health: report.health, coverage: report.coverage, since: report.since?.base },
      },
    ],
  }
  printJson(log)
}

function resultOf(remark: Remark): Sarif.Result {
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
    partialFingerprints: id === undefined ? undefined : { 'memdId/v1': id },
    fixes: fixes?.length ? fixes : undefined,
    properties: claim?.suspect ? { suspect: true } : undefined,
  }
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function messageOf(text: string): Sarif.Message {
  return {
    text: visible(text)
      .replace(/[\\[\]]/g, '\\$&')
      .replace(/[{}]/g, '$&$&'),
  }
}

function artifactOf(file: string): Sarif.ArtifactLocation {
  if (path.isAbsolute(file)) return { uri: pathToFileURL(file).href }
  const isInHome = file.startsWith('~/')
  return {
    uri: file
      .slice(isInHome ? 2 : 0)
      .split('/')
      .map(encodeURIComponent)
      .join('/'),
    uriBaseId: isInHome ? 'HOME' : 'SRCROOT',
  }
}

function regionOf({ line, column, endLine, endColumn }: Partial<Region>): Sarif.Region {
  return { startLine: line, startColumn: column, endLine, endColumn }
}
