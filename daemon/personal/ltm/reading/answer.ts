import * as z from 'zod'
import { PROOF_FIELDS, PROOF_INSTRUCTIONS } from '../../../reader/proof/offered.js'

export const OBJECTIONS = ['incorrect', 'outdated', 'superseded'] as const
export const RELATIONS = ['duplicate', 'opposite', 'distinct'] as const

// A model that is asked for "true" often writes true.
const spelled = (verdict: unknown): unknown => (verdict === true ? 'true' : verdict)
const FIELDS = { why: z.string().default(''), ...PROOF_FIELDS, rewrite: z.string().nullable().default(null) }

export const CODE_ANSWER = z.object({
  id: z.string(),
  verdict: z.preprocess(spelled, z.enum(['true', ...OBJECTIONS, 'opinion', 'unknown'])),
  ...FIELDS,
})

export const DIRECTED_ANSWER = z.object({
  id: z.string(),
  verdict: z.preprocess(spelled, z.enum(['unrelated', 'true', ...OBJECTIONS, 'unknown'])),
  ...FIELDS,
})

export const PAIR_ANSWER = z.object({
  id: z.string(),
  verdict: z.enum(RELATIONS),
  others: z.array(z.string()).default([]),
  why: z.string().default(''),
})

export type EntryAnswer = z.output<typeof CODE_ANSWER | typeof DIRECTED_ANSWER>

const REWRITE = `"rewrite" is the entry's whole "text" as it should read today, without its date and type: change as little as makes it true, keep its language and markup, and tell nothing of what it said before. Leave it null where no true version is worth remembering; the entry is then offered for the archive.`

export const CODE_INSTRUCTIONS = `You are checking long-term memory: dated notes that a coding agent wrote while it worked in this repository, and that it still trusts. Judge each entry below against the code as it is now. Open the code and look. That a name exists does not make the words around it true, and a commit's subject is only a lead: a change may have mended another fault than the entry's, or have mended the entry's without saying so.

Give one answer for each entry: {"id", "verdict", "why", "quotes", "present", "absent", "rewrite"}. Take the first verdict that fits.
- "superseded": it warns of a fault or gives a workaround, and that is no longer needed, because the fault was mended or the thing that had it was removed or replaced. Needs proof.
- "outdated": the file, symbol, command, key or tool that it tells of is gone. Needs proof.
- "incorrect": the thing is there, and its value or behaviour differs from what the entry says. Needs proof.
- "true": you saw code that bears out all of it. For a warning, the fault is still there. Needs proof.
- "opinion": a habit, rule or piece of general knowledge that this code could not disprove, or a record of what was once done.
- "unknown": the repository cannot settle it, or you did not find out. Never guess.

For the first three, "why" is one sentence that says what the code does now. ${REWRITE}

${PROOF_INSTRUCTIONS}`

export const DIRECTED_INSTRUCTIONS = `The user has told you something, and wants their long-term memory brought in line with it. That memory is dated notes which a coding agent loads and trusts. Take the user's statement as the truth of today, even where the code does not show it. Go by meaning: an entry may be overtaken by the statement and share no word with it, and may share a word and be about something else. Think also of what follows, such as advice on a thing that the statement, read with the other entries, shows to be out of use. If the user names only a topic, check the entries on that topic against the code.

Give one answer for each entry: {"id", "verdict", "why", "rewrite"}. Take the first verdict that fits.
- "unrelated": the statement has no bearing on whether the entry holds, and is not on its topic. For this, "id" and "verdict" are enough.
- "superseded": it warns of a fault or gives a workaround, which the statement makes needless.
- "incorrect": it states a fact, value or practice that is now another. Give the "rewrite".
- "outdated": what it tells of is gone, and nothing that you know of takes its place.
- "true": it is on the topic, and the statement or code that you quote bears out all of it.
- "unknown": it is on the topic, and neither the statement nor the code settles it. Never guess.

An entry that is marked "for any repository" is not wrong just because this one has changed. "why" is one sentence. ${REWRITE} Put into it only what the entry, the statement or the code says.

What follows from the statement needs no proof. Where your verdict rests on code, add "quotes", "present" or "absent". ${PROOF_INSTRUCTIONS}`

export const PAIR_INSTRUCTIONS = `You are tidying long-term memory: dated notes that a coding agent loads together and trusts. Compare each entry that is to be judged with every other entry shown. Go by meaning and not by wording. You need no code for this.

Give one answer for each entry to judge: {"id", "verdict", "others", "why"}. Take the first verdict that fits.
- "opposite": it and another entry cannot both be followed, or cannot both be true, in the same situation.
- "duplicate": another entry gives the same fact or advice, in whatever words, so that an agent would act the same with only one of the two.
- "distinct": neither. Entries that are on one topic, or are built alike, but tell of different things or different situations are distinct. For this, "id" and "verdict" are enough.

"others" has the ids of all the entries that it opposes, or else of all that it repeats. "why" says in a few words, without ids, what they share or where they clash.`
