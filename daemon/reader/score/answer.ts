import * as z from 'zod'
import { MOST_CHANGED_LINES } from '../../audits/score/improvement.js'

export const USE_ANSWER = z.object({ id: z.string(), verdict: z.enum(['useful', 'useless']), why: z.string().default('') })

export const DIFF_ANSWER = z.object({
  id: z.string(),
  verdict: z.enum(['improve', 'keep']),
  why: z.string().default(''),
  edits: z.array(z.object({ text: z.string().default(''), rewrite: z.string().default('') })).default([]),
})

export type DiffAnswer = z.output<typeof DIFF_ANSWER>

export const USE_INSTRUCTIONS = `You are grading a memory file: notes that a capable coding agent loads at the start of a session. The agent knows programming and its common tools well. For each statement listed below, judge whether it is of use to that agent. Whether it is true is checked elsewhere, so you need not open any other file.

Give one answer for each statement: {"id", "verdict", "why"}.
- "useful": having read it, the agent would act differently, find something sooner or avoid a mistake. A command, the role of a part, a rule of this project, the reason for a rule, and a definite preference of the user are all that. Judge a lead-in, or a sentence that leans on its neighbour, together with the text that it belongs to.
- "useless": the agent would do the same without it. That is advice which nobody would dispute, a warning that does not say what to do, a gloss that only spells out a name, an explanation of a well-known thing, praise, a placeholder, words that make no sense together, a rule that rests on one past incident and names no lasting cause, padding around a plain fact, and what the file has said before. Advice that would do harm if followed is "useless" too.

"why" is a few words for "useless", and "" otherwise.`

export const DIFF_INSTRUCTIONS = `A memory file holds notes that a capable coding agent loads at the start of a session. The one below got a low grade. Propose the one small diff that would help that agent most: correct or cut what is false, cut what is of no use, tighten what is wordy, and add the commands, roles of parts and constraints that it lacks. Add only facts that you have seen in the repository, and invent no rule, reason or preference. Do not write for the grade.

Give one answer: {"id", "verdict", "why", "edits"}.
- "improve": "why" says in one sentence what the diff does. "edits" is [{"text", "rewrite"}]. "text" is copied exactly from the file, without line numbers, and must be there only once; "rewrite" takes its place, and "" removes it. To add under a line, give that line as "text" and repeat it at the start of "rewrite". With "text": "", the rewrite is added to the end of the file.
- "keep": no small diff would help.

A program checks the diff, and throws it away if it removes and adds more than ${MOST_CHANGED_LINES} lines together (a changed line counts twice), if it says what the repository contradicts, if it loses a name, link or command of the file that is not false, or if it drops a line about secrets, auth, validation, security or accessibility. Keep the file's language and markup, and leave a line with a masked credential (****) alone.`
