import type { Finding } from '../../model/finding.js'
import { replaceSpan } from '../../support/edits.js'
import { factsFingerprint, shortId } from '../../support/hash.js'
import type { Revision } from './judgement.js'
import type { FileScore, Subject } from './types.js'

/** A reader's diff, which is queued in place of memd's own. */
export function revisionOf({ why, edits }: Revision, { file, snapshot }: Subject, score: FileScore, absolutePath: string): Finding {
  const { path, document } = file
  const changes = edits.flatMap(({ start, end, text }) => [document.text.slice(start, end), text])
  return {
    // Another diff is another proposal, which an approval of this one must not cover.
    id: shortId('s', path, ...changes),
    origin: 'score',
    rule: 'score',
    file: path,
    line: document.lineOf(edits[0]?.start ?? 0),
    reason: `graded ${score.grade} (${score.score}); the reader proposes a diff${why && `: ${why}`}`,
    evidence: [],
    fingerprint: factsFingerprint(...changes),
    judgment: true,
    proof: snapshot && { root: snapshot.root, quotes: [] },
    fixes: [
      {
        title: "use the reader's diff",
        proven: false,
        operations: edits.map(edit => replaceSpan(absolutePath, document.text, edit, edit.text)),
      },
    ],
  }
}
