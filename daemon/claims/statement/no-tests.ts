import { STATEMENT } from '../../markdown/cues.js'
import type { Draft, ParsedFile } from '../../markdown/types.js'
import { isSourceFile } from '../../markdown/path-text.js'
import { isNamedAsTest, roleOf } from '../../repo/role.js'
import type { Files, Snapshot } from '../../repo/types.js'
import type { Facts } from '../facts.js'
import { resolveWritten } from '../path/resolve.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { statementFacts } from './held.js'

interface NoTestsDetail {
  /** What the sentence says it of, if that is not all that the memory file covers. */
  subject?: string
  near: string[]
}

export const noTestsKind: ClaimKind<NoTestsDetail> = { type: 'FACT', name: 'no-tests', extract, check }

function extract(parsed: ParsedFile): Draft<NoTestsDetail>[] {
  return parsed.sentences.flatMap(sentence => {
    const [from, to] = STATEMENT.noTests.pattern.exec(sentence.text)?.indices?.groups?.phrase ?? []
    if (from === undefined || to === undefined || sentence.block.kind === 'row') return []
    const span = { start: sentence.start + from, end: sentence.start + to }
    const subject = sentence.inlines.findLast(({ end }) => end <= span.start)?.value
    const detail = { subject, near: parsed.foldersNear(span, sentence.block) }
    return { ...span, block: sentence.block, sentence, modality: parsed.modalityOf(span, sentence.block), incidental: true, detail }
  })
}

async function check(input: CheckInput<NoTestsDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  const { detail, file } = input
  if (file.kind === 'skill') return undefined
  const named = (detail.subject === undefined ? detail.near : [detail.subject]).map(text => resolveWritten(snapshot, text, file))
  const folder =
    named.find(path => path !== undefined && snapshot.kind(path) === 'dir') ?? (detail.subject === undefined ? file.scope : undefined)
  if (folder === undefined) return undefined
  const testsIn = (files: Files): string[] =>
    files.filesUnder(folder).filter(path => isSourceFile(path) && roleOf(path) === 'test' && (isNamedAsTest(path) || path.endsWith('.rs')))
  const tests = testsIn(snapshot)
  return statementFacts(input, snapshot, {
    paths: tests.slice(0, 200),
    holds: async files => testsIn(files).length === 0,
    says: `no file in ${folder || 'the repository'} is named as a test`,
    did: `added tests, such as ${tests[0]}`,
  })
}
