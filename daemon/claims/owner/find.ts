import { OWNER } from '../../markdown/cues.js'
import type { Draft, ParsedFile } from '../../markdown/types.js'
import { matchesIn } from '../../support/text.js'
import { draftAt } from '../surroundings.js'

/** The anchor is the owner. */
export interface OwnerDetail {
  path: string
}

const FORMS = [OWNER.owns, OWNER.ownedBy]

export function extractOwners(parsed: ParsedFile): Draft<OwnerDetail>[] {
  return parsed.sentences
    .filter(({ text }) => text.includes('@'))
    .flatMap(sentence =>
      FORMS.flatMap(form => matchesIn(sentence.text, form.pattern)).map(match => {
        const [start, end] = match.indices?.groups?.owner ?? [0, 0]
        const span = { start: sentence.start + start, end: sentence.start + end }
        return draftAt(parsed, span, sentence.block, sentence, { path: match.groups?.path ?? '' })
      }),
    )
}
