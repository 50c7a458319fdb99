import type { Draft, ParsedFile } from '../../markdown/types.js'
import { draftAt } from '../surroundings.js'

/** The anchor is the owner. Without a path, the file's own folder is meant. */
export interface OwnerDetail {
  path?: string
}

const OWNER = String.raw`[*\x60]{0,3}(?<![\w/])(?<owner>@[\w-]+(?:[./][\w-]+)*|[\w.+-]{1,64}@[\w-]+(?:\.\w+)+)[*\x60]{0,3}`
const PATH = String.raw`\x60(?<path>[\w./-]+)(?:/\*\*?)?\x60`
const FORMS = [
  `${OWNER}(?: team)? (?:owns|maintains|is (?:the (?:owner|maintainer) of|responsible for)) (?:the |everything (?:in|under) )?${PATH}`,
  `${PATH}(?: \\w+)?(?: is| are|:| [-—–]|,)? \\(?(?:(?:owned|maintained) by|owners?:) (?:the )?${OWNER}`,
  `^\\W*(?:[Cc]ode ?)?(?:[Oo]wner|[Mm]aintainer)s?[*_]*:[*_]* ${OWNER}`,
].map(form => new RegExp(form, 'dg'))

export function extractOwners(parsed: ParsedFile): Draft<OwnerDetail>[] {
  return parsed.sentences
    .filter(({ text }) => text.includes('@'))
    .flatMap(sentence =>
      FORMS.flatMap(form => Array.from(sentence.text.matchAll(form))).flatMap(match => {
        const [start, end] = match.indices?.groups?.owner ?? [0, 0]
        const span = { start: sentence.start + start, end: sentence.start + end }
        const { block } = sentence
        // Under a heading of its own, "Owner:" belongs to whatever that heading names.
        if (!match.groups?.path && block.section.depth > 1 && !/owner|maintain/i.test(block.section.title)) return []
        return [draftAt(parsed, span, block, sentence, { path: match.groups?.path })]
      }),
    )
}
