import { type Dropped, idOf, type Receipt } from '../../reader/reply.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import { clip, oneLine } from '../../support/text.js'

/** What an id stands for, and how an answer to it is checked: into what is stored, or into why it is dropped. */
export interface Question<Kept> extends Pick<Dropped, 'file' | 'line'> {
  check: (raw: unknown) => Promise<Kept | string>
}

const MAX_WHY = 300

/** `lapsed` is the reason for an answer whose id is no longer that of any question. */
export async function checkAnswers<Kept extends object>(
  raws: unknown[],
  questions: Map<string, Question<Kept>>,
  lapsed: string,
): Promise<{ receipt: Receipt; kept: Kept[] }> {
  const kept = new Map<string, Kept>()
  const dropped: Dropped[] = []
  for (const raw of raws) {
    const id = idOf(raw)
    const question = questions.get(id ?? '')
    if (id === undefined || !question) {
      dropped.push({ id, why: id === undefined ? 'it has no "id"' : lapsed })
      continue
    }
    const checked = kept.has(id) ? 'that question was answered twice' : await question.check(raw)
    if (typeof checked === 'string') dropped.push({ id, file: question.file, line: question.line, why: checked })
    else kept.set(id, checked)
  }
  return { receipt: { kept: [...kept.keys()], dropped }, kept: [...kept.values()] }
}

/** A reader's reason is printed and may be archived, so it is one short line with nothing hidden in it. */
export function plainReason(why: string): string {
  return clip(oneLine(withCredentialsMasked(why)).replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, ''), MAX_WHY).replace(/\.$/, '')
}
