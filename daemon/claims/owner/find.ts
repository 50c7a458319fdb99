import { OWNER } from '../../markdown/cues.js'
import type { Draft, ParsedFile } from '../../markdown/types.js'
import { draftAt } from '../surroundings.js'

/** The anchor is the owner. Without a path, the file's own folder is meant. */
export interface OwnerDetail {
  path?: string
}

const FORMS = [OWNER.owns, OWNER.ownedBy, OWNER.label]

export function extractOwners(parsed: ParsedFile): Draft<OwnerDetail>[] {
  return parsed.sentences
    .filter(({ text }) => text.includes('@'))
    .flatMap(sentence =>
      FORMS.flatMap(form => Array.from(sentence.text.matchAll(form.pattern))).flatMap(match => {
        const [start, end] = match.indices?.groups?.owner ?? [0, 0]
        const span = { start: sentence.start + start, end: sentence.start + end }
        const { block } = sentence
        // Under a heading of its own, "Owner:" belongs to whatever that heading names.
        if (!match.groups?.path && block.section.depth > 1 && !OWNER.title.pattern.test(block.section.title)) return []
        return [draftAt(parsed, span, block, sentence, { path: match.groups?.path })]
      }),
    )
}
