import * as z from 'zod'

/** The keys of an answer that hold its proof. */
export const PROOF_FIELDS = {
  quotes: z.array(z.object({ file: z.string(), line: z.coerce.number(), text: z.string() })).default([]),
  absent: z.preprocess(spelledOut, z.array(z.object({ path: z.string().default(''), text: z.string().default('') }))).default([]),
  present: z.array(z.string()).default([]),
}

export type OfferedProof = z.output<z.ZodObject<typeof PROOF_FIELDS>>

/** Tells the reader how to fill those keys. */
export const PROOF_INSTRUCTIONS = `Proof is checked by a program, and an answer with one wrong quote is thrown away.
- "quotes": [{"file", "line", "text"}]. "file" is the path from the repository's root, and "text" is copied exactly from that line. Quote tracked code or config, never an agent's memory file (CLAUDE.md, AGENTS.md, rules, skills), and documentation only if no code shows the fact. The quoted code is then watched, and the user is told when it changes. So give one or two short quotes of the very code that decides the matter, and nothing that merely stands near it.
- "present": paths of files or folders whose existence is the point. Use this, and no quote, where all that matters is that something is there.
- "absent": [{"path", "text"}]. With "text": "", the path does not exist, and git does not ignore it. Otherwise no code or config at or below "path" ("" for everywhere) has that exact text, not even in a comment or test; search before you say so.`

/** A bare string may be a path or a name, so it must be absent as both. */
function spelledOut(absent: unknown): unknown {
  if (!Array.isArray(absent)) return absent
  return absent.flatMap((one: unknown) =>
    typeof one !== 'string' ? [one] : one.includes('/') ? [{ path: one }] : [{ path: one }, { text: one }],
  )
}
