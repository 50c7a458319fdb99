import * as z from 'zod/mini'
import { CLAIM_TYPES } from '../daemon/model/claim.js'

function setting<T extends z.ZodMiniType>(schema: T, description: string): z.ZodMiniOptional<T> {
  return z.optional(schema.check(z.describe(description)))
}

const globs = (): z.ZodMiniArray<z.ZodMiniString<string>> => z.array(z.string().check(z.minLength(1), z.maxLength(500)))

const text = (): z.ZodMiniString<string> => z.string().check(z.regex(/\S/, 'expected some text'))
const fullPath = (): z.ZodMiniString<string> => z.string().check(z.regex(/^(~\/|\/|[A-Za-z]:[\\/])/, 'expected an absolute path or ~/…'))

export const configSchema = z.strictObject({
  $schema: z.optional(z.string()),
  version: setting(z.literal(1), 'Format version of this file.'),
  ignore: setting(globs(), 'Globs of memory files to leave out.'),
  sources: setting(globs(), 'Globs of further files to treat as memory, relative to the repository root.'),
  rules: setting(z.record(z.string(), z.boolean()), 'Claim types and audit rules by id; false switches one off.'),
  halfLives: setting(
    z.partialRecord(z.enum(CLAIM_TYPES), z.number().check(z.positive())),
    'Days after which a confirmed claim is checked again.',
  ),
  stamps: setting(
    z.union([z.boolean(), z.enum(['verified', 'corrected'])], 'expected true, false, "verified" or "corrected"'),
    'The comment that an applied fix leaves on its line; false for none.',
  ),
  fences: setting(z.boolean(), 'Check commands in shell fences and entries of directory trees.'),
  rollupTime: setting(
    z.string().check(z.regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'expected HH:MM')),
    'Local time of the nightly rollup. User config only.',
  ),
  cachePath: setting(fullPath(), 'Where the score cache is written. User config only.'),
  reader: setting(
    z.strictObject({
      name: setting(text(), 'The agent that reads: claude, codex, gemini, copilot or opencode.'),
      command: setting(
        z.union([text(), z.array(z.string()).check(z.minLength(1))], 'expected a command line, or a list of a program and its arguments'),
        'A program to use instead: it gets a task on stdin and prints its answers.',
      ),
      model: setting(text(), "The agent's model; by default its own choice."),
      limit: setting(z.int().check(z.positive()), 'The most tasks in one run.'),
      timeout: setting(z.number().check(z.positive(), z.maximum(86_400)), 'Seconds to wait for the answers to one task.'),
      nightly: setting(z.array(fullPath()), 'The watched repositories that the nightly rollup reviews.'),
    }),
    'Who reads for `memd review`. User config only.',
  ),
  dismissed: setting(
    z.array(z.object({ id: z.string(), fingerprint: z.string(), note: z.optional(z.string()) })),
    'Findings dismissed for the whole team by `memd dismiss --shared`.',
  ),
})

export type ConfigFile = z.infer<typeof configSchema>

/** A repository is untrusted, so it has no say in when memd runs, where it writes or what it starts. */
export const USER_ONLY_KEYS = ['rollupTime', 'cachePath', 'reader'] as const
