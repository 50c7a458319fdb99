import * as z from 'zod'
import { TARGET_IDS } from '../types.js'

const QUOTES = z.array(z.object({ file: z.string(), line: z.number(), text: z.string() })).default([])

export const ANSWER = z.object({
  id: z.string(),
  verdict: z.enum(TARGET_IDS),
  why: z.string().default(''),
  said: QUOTES,
  opposed: QUOTES,
})

export const INSTRUCTIONS = `A coding agent has saved the memories below while it worked in a repository. Only that agent on this machine sees them, so each that lasts should move to where it is of most use. You choose the place; a program moves the text unchanged. Go by what a memory means. Its "type" is the agent's own label, and may be wrong.

Give one answer for each memory: {"id", "verdict", "why", "said", "opposed"}. The verdict is the first of these that fits and is among the memory's "targets":
- "existing-skill": one of the skills shown already says it. Quote that skill in "said".
- "deny-hook": it bans a shell command outright, or leaves it to a person, and the memory's "hook" enforces just that.
- "stay": it is bound to a person, sprint, date, incident, open ticket or work in progress, and will soon stop being true. A lasting rule that only tells when it was learned is not.
- "user": it is about the user, or would help in any repository.
- "order-hook": it puts one command before another, and the memory's "hook" enforces just that.
- "new-skill": a repeatable workflow of several steps, which is needed only now and then.
- "workflow": a quirk of building, testing or running this repository.
- "references": where to look something up, such as a URL, dashboard or document.
- "repository": a stable preference in this repository, or a lasting fact about it.

"why" is one short clause that starts with "it".

Then compare the memory with the instruction files and skills that are shown, whatever its verdict.
- "said": the lines that already say its rule or fact, in whatever words. Give them only if together they say all that it asks or states; its reasons need not be there. A line that is merely on the same topic does not count.
- "opposed": each line that cannot be followed, or cannot be true, together with it.
Both are lists of {"file", "line", "text"}, and are mostly empty. "file" is the name above the file's text, and "text" is copied exactly from that line, without its number. A program checks each quote, and an answer with a wrong one is thrown away.`
