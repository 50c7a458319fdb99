import type { Aspect } from '../../audits/placement/judgement.js'
import { inheritedFiles } from '../../audits/placement/rules/restated-rule.js'
import type { Audited, PlacementFinding } from '../../audits/placement/types.js'
import { isLocal } from '../../audits/score/subjects.js'
import type { MemoryFile } from '../../model/source.js'
import { groupBy, unique } from '../../support/collections.js'
import { foldersUpFrom, isWithin, parentOf } from '../../support/repo-path.js'
import { clip } from '../../support/text.js'
import { type Task, taskOf } from '../task.js'
import { ANSWERS, INSTRUCTIONS } from './answer.js'
import { inBatches, shownAround, shownUpTo } from './excerpts.js'
import type { Passage } from './passages.js'

const MOST_SECTIONS = 25
const MAX_RELATIVES = 30_000
const MOST_RELATIVES = 12
const MOST_FOLDERS = 80
const FOLDER_DEPTH = 3
const MOST_NOTES = 5
/** The rules whose findings the reader is told of. */
const NOTED: Record<Aspect, string[]> = { placement: ['A', 'B', 'D', 'G', 'I'], density: ['L', 'M', 'N', 'O'] }

/** `findings` are memd's own for that file. They are hints: every open passage is asked about, with or without one. */
export function passageTasks(open: Passage[], audited: Audited, findings: PlacementFinding[]): Task[] {
  const { file, site } = audited
  return [...groupBy(open, passage => passage.aspect)].flatMap(([aspect, passages]) =>
    inBatches(passages, MOST_SECTIONS).map(batch =>
      taskOf({
        root: site.snapshot.root,
        instructions: INSTRUCTIONS[aspect],
        data: {
          'The memory file, with line numbers': `${labelOf(file)}\n${shownAround(file.document, batch)}`,
          ...(aspect === 'placement' ? surroundingsOf(audited) : {}),
          'The sections to judge, with what a check by word lists suspects; it misses most flaws, and is often wrong': batch
            .map(passage => describe(passage, findings))
            .join('\n'),
        },
        answer: ANSWERS[aspect],
        statements: batch,
      }),
    ),
  )
}

function labelOf(file: MemoryFile): string {
  return `${file.path}, a ${isLocal(file) ? 'local' : 'shared'} file for ${file.scope === '' ? 'the whole repository' : `${file.scope}/`}`
}

function surroundingsOf(audited: Audited): Record<string, string> {
  const { file, site } = audited
  const others = site.files.filter(other => other !== file && site.loadTogether(file, other))
  const near = others.filter(other => !isLocal(file) && isWithin(file.scope, other.scope))
  const shown = (files: MemoryFile[]): string =>
    files
      .slice(0, MOST_RELATIVES)
      .map((other, _, all) => `${labelOf(other)}\n${shownUpTo(other.document, MAX_RELATIVES / all.length)}`)
      .join('\n\n')
  const homes = others.filter(other => !isLocal(other))
  return {
    'Its parents, and what they import': shown(unique(inheritedFiles(audited))),
    'The files below it and the local file, which are not to be judged here': shown(near),
    "The repository's folders": isLocal(file) ? '' : foldersOf(site.snapshot.filesUnder(''), homes),
  }
}

/** Those with a memory file first, then the shallowest. */
function foldersOf(paths: string[], homes: MemoryFile[]): string {
  const depthOf = (folder: string): number => folder.split('/').length
  const folders = unique(unique(paths.map(parentOf)).flatMap(foldersUpFrom))
    .filter(folder => folder !== '' && !/(?:^|\/)\./.test(folder) && depthOf(folder) <= FOLDER_DEPTH)
    .filter(folder => !homes.some(({ scope }) => scope === folder))
    .sort((a, b) => depthOf(a) - depthOf(b))
  const lines = [...homes.map(({ scope, path }) => `${scope || '.'}/ (has ${path})`), ...folders.map(folder => `${folder}/`)]
  return lines.slice(0, MOST_FOLDERS).join('\n')
}

function describe({ id, aspect, section, line, endLine }: Passage, findings: PlacementFinding[]): string {
  const suspected = findings
    .filter(finding => NOTED[aspect].includes(finding.rule) && !finding.byReader && section.line <= finding.line && finding.line <= endLine)
    .slice(0, MOST_NOTES)
    .map(({ reason, evidence }) => clip([reason, ...evidence.map(({ text }) => text)].join('; '), 400))
  return JSON.stringify({ id, heading: section.title, line, endLine, suspected: suspected.length > 0 ? suspected : undefined })
}
