import * as z from 'zod'
import type { Aspect, Flaw } from '../../audits/placement/judgement.js'
import { PROOF_FIELDS, PROOF_INSTRUCTIONS } from '../proof/offered.js'

const PLACEMENT_FLAWS = ['wrong-scope', 'restated', 'depends', 'team', 'personal', 'passing', 'changed'] as const satisfies Flaw[]
const DENSITY_FLAWS = ['wordy', 'reference', 'repeated', 'needless'] as const satisfies Flaw[]

const optionalText = z.string().nullable().default(null)
const COMMON = {
  why: z.string().default(''),
  text: optionalText,
  original: z
    .object({ file: z.string(), line: z.number().default(1), text: z.string() })
    .nullable()
    .default(null),
  rewrite: optionalText,
}

export const ANSWERS = {
  placement: z.object({ id: z.string(), verdict: z.enum(['fine', ...PLACEMENT_FLAWS]), ...COMMON, target: optionalText, ...PROOF_FIELDS }),
  density: z.object({ id: z.string(), verdict: z.enum(['fine', ...DENSITY_FLAWS]), ...COMMON }),
}

export type Answer = z.output<(typeof ANSWERS)[Aspect]>

const FORM = `Answer for every section that is listed below, by its id. A section ends at the next heading of any level. Give it one answer with the verdict "fine", or one answer for each flaw that it has, all with its id. "why" is one short sentence, and "" for "fine". If a flaw is in only a part of the section, "text" is that part: whole sentences or list items that follow each other, copied exactly, without line numbers. Leave "text" out if it is in all of the section. Leave out the other keys where a verdict does not ask for them.`

const REWRITE = `A "rewrite" takes the place of exactly "text", or without "text" of all that is under the section's heading. Keep its language and markup, and every name, path, command, number, condition and reason that an agent needs; add no fact. A program checks it, and throws away one that loses a name or says what the repository contradicts.`

export const INSTRUCTIONS: Record<Aspect, string> = {
  placement: `You are checking whether each part of a memory file is in the right file. A memory file holds notes that a coding agent loads and trusts. The root's file loads for all work. A folder's file loads only for work in that folder, and then together with the files above it, its parents. A local file is one person's, and is not committed. Judge by meaning, not by wording, and whether or not the text names a path.

${FORM}
- "fine": it is where it belongs. That includes an overview, a map of the folders and the commands of the whole project in the root's file, a line or two on one module that has no memory file near it, and a folder's rule that narrows, adds to or differs from its parent's. Where a maintainer could fairly want it either way, it is fine.
- "wrong-scope": it matters only for work in one folder below this file's own, and that folder has a memory file or is a component that deserves one; or it is in a folder's file, but is about another folder or holds for the whole repository. "target" is the folder where it belongs, from the repository's root, and "." for the root. Prefer a folder that has a memory file already.
- "restated": a parent already says this, in the same or in other words, and nothing would be lost without it. Give one answer for each such rule, with "text", and with "original": {"file", "line", "text"}, the parent's sentence copied exactly.
- "depends": it sends the reader to the memory file of a folder below for something that is needed outside that folder too. "target" is that file. A signpost for those who work in that folder is fine. A "rewrite" may say here what is needed from there.
- "team": only in a local file. Everyone who works in the repository needs it, so it belongs in the shared file. One person's tools, paths and tastes are fine there.
- "personal": only in a shared file. It is about one person's machine, accounts or tastes.
- "passing": only in a shared file. It is the state of some work, and will be wrong or pointless within weeks.
- "changed": it describes the nature of some code (unfinished, temporary, huge, untested, a workaround), and that code has since become something else. Needs proof from the code, and may have a "rewrite". Open the code only for such remarks; other facts are checked elsewhere.

${REWRITE}

${PROOF_INSTRUCTIONS}`,

  density: `You are checking whether each part of a memory file earns its tokens. A memory file holds notes that a capable coding agent loads at the start of every session, so each word is paid for again and again. The agent knows programming and its common tools well, and knows nothing of this project. You need not open any other file.

${FORM}
- "fine": it is about as short as it can be. Do not rewrite for taste, or to save a word or two.
- "wordy": the same can be said in clearly fewer words, without padding, hedging, repetition or explanations of what the agent knows. "rewrite" is the tighter text.
- "repeated": another place in this file says all of it already. Say so of the later or weaker place, never of both. "original" is {"file", "line", "text"}: the sentence that stays, copied exactly.
- "needless": no agent would act differently for having read it. It is cut; or give a "rewrite" with the little that is worth keeping.
- "reference": a long section of material that few tasks need, and that could be looked up then. memd moves it to a file of its own and leaves a pointer. Rules are never that, since nobody looks up a rule that they have not heard of.

Annotated lists of files, safety rules and checklists, and examples that show a convention of this project earn their tokens. No two answers may cover the same text.

${REWRITE}`,
}
