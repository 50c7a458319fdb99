import * as z from 'zod/mini'
import { CLAIM_TYPES } from '../daemon/model/claim.js'

function setting<T extends z.ZodMiniType>(schema: T, description: string): z.ZodMiniOptional<T> {
  return z.optional(schema.check(z.describe(description)))
}

const globs = (): z.ZodMiniArray<z.ZodMiniString<string>> => z.array(z.string().check(z.minLength(1), z.maxLength(500)))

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
  cachePath: setting(
    z.string().check(z.regex(/^(~\/|\/|[A-Za-z]:[\\/])/, 'expected an absolute path or ~/…')),
    'Where the score cache is written. User config only.',
  ),
  dismissed: setting(
    z.array(z.object({ id: z.string(), fingerprint: z.string(), note: z.optional(z.string()) })),
    'Findings dismissed for the whole team by `memd dismiss --shared`.',
  ),
})

export type ConfigFile = z.infer<typeof configSchema>

/** A repository is untrusted, so it has no say in when memd runs or where it writes. */
export const USER_ONLY_KEYS = ['rollupTime', 'cachePath'] as const
