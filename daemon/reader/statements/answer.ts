import * as z from 'zod'
import { PROOF_FIELDS, PROOF_INSTRUCTIONS } from '../proof/offered.js'
import { VERDICTS } from './store.js'

export const ANSWER = z.object({
  id: z.string(),
  // A model that is asked for "true" often writes true.
  verdict: z.preprocess(verdict => (typeof verdict === 'boolean' ? String(verdict) : verdict), z.enum(VERDICTS)),
  why: z.string().default(''),
  ...PROOF_FIELDS,
  rewrite: z.string().nullable().default(null),
  also: z.array(z.object({ text: z.string(), rewrite: z.string() })).default([]),
})

export type Answer = z.output<typeof ANSWER>

export const INSTRUCTIONS = `You are checking a memory file: notes that a coding agent loads and trusts when it works in this repository. The code has moved on since they were written, and some may have been wrong from the start. Judge each statement listed below against the code as it is now. Open the code and look; that a name exists does not make the words around it true. Check every part of a statement: each name, number and version (in a heading too), which file does what, the order of steps, and "only", "all" or "never". Wherever it lists things, look at what the repository really has of that kind.

Give one answer for each statement: {"id", "verdict", "why", "quotes", "present", "absent", "rewrite", "also"}.
- "true": you saw code that bears out all of it. Needs proof.
- "false": an agent that relied on it would be misled, and the code shows that. Needs proof. A fair simplification, an example marked as such, a placeholder, or a remark about the past is not false.
- "incomplete": it reads as the full list (also one inside a sentence or in brackets), table, tree or set of steps, and the repository has a member of the same kind and weight that it leaves out. Needs proof. Answer so on the statement where the member belongs, or on the last one of the list. A selection ("key files", "for example") is not incomplete.
- "opinion": a rule, preference or lead-in that says nothing which code could disprove. A rule that names a tool, command or file does say that this exists and works so.
- "unknown": the repository cannot settle it, or you did not find out. Never guess.

"why" is one sentence that says what the code really does; leave it "" unless the verdict is "false" or "incomplete". For those two, "rewrite" is the text that takes the place of exactly the statement's "text": mend every fault and gap in it, change nothing else, keep its language, markup and line breaks, and tell nothing of what was there before. To add a list item or table row, repeat the statement and put the new one on the next line, with its marker and indentation. "" removes the statement, for one with no true version. Otherwise "rewrite" is null.

The user takes or leaves each answer by itself, so read the passage as it would be with that one change alone. If the text around would then be wrong or left hanging (a count above a list, a next sentence that builds on the old one, steps that are now pointless, a heading over nothing), mend that in the same answer with "also": [{"text", "rewrite"}], where "text" is copied exactly from other lines nearby and may span several. Where several statements fail for one reason and make sense only if mended together, put all the edits in the first one's answer, and give the others their verdict and proof with "rewrite": null. Usually "also" is [].

${PROOF_INSTRUCTIONS}`
