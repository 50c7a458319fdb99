import type { ClaimType } from '../daemon/model/claim.js'

export interface ReaderConfig {
  name?: string
  command?: string | string[]
  model?: string
  /** Tasks in one run. */
  limit: number
  /** Seconds for one task. */
  timeout: number
  /** The repositories that the rollup reviews. */
  nightly: string[]
}

export interface Config {
  ignore: string[]
  sources: string[]
  rules: Record<string, boolean>
  halfLives: Record<ClaimType, number>
  stamps: false | 'verified' | 'corrected'
  fences: boolean
  rollupTime: string
  cachePath: string
  dismissed: { id: string; fingerprint: string; note?: string }[]
  reader: ReaderConfig
}

export const REPO_CONFIG = '.memd.json'

export const DEFAULT_CONFIG: Config = {
  ignore: [],
  sources: [],
  rules: {},
  halfLives: { PATH: 30, SCRIPT: 30, SYMBOL: 45, DEP: 60, FACT: 90, OWNER: 90, CONVENTION: 120 },
  stamps: 'verified',
  fences: true,
  rollupTime: '03:17',
  cachePath: '~/.claude/artibot/audit-cache.json',
  dismissed: [],
  reader: { limit: 10, timeout: 600, nightly: [] },
}

export function isRuleOn(config: Config, rule: string): boolean {
  return config.rules[rule] !== false
}
