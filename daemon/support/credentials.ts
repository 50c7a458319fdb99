import { rules } from '@secretlint/secretlint-rule-preset-recommend'
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types'
import type { Span } from '../model/document.js'

export interface Credential extends Span {
  /** The name of the rule that found it, such as `github`. */
  rule: string
}

/** Issued keys that secretlint has no rule for, or none that is on by default. */
const FURTHER_RULES = {
  aws: /\bA[KS]IA(?!\w*EXAMPLE)[A-Z\d]{16}\b/g,
  google: /\bAIza[\w-]{35}(?![\w-])/g,
  discord: /discord\.com\/api\/webhooks\/\d+\/[\w-]{20,}/g,
}
/** Every rule needs one of these, and most text has none. */
const MAY_HOLD_ONE = /[\w+/=-]{20}|:\/\/[^\s/]*@|PRIVATE KEY/
/** A database on the developer's own machine, or in a container beside it, has a password that protects nothing. */
const LOCAL_ADDRESS = /^[\w+:]+:\/\/[^\s/]*@(?:[\w-]+|127\.0\.0\.1|[\w.-]*example\.\w+)(?![\w.-])/
const STAND_IN = /(.)\1{7}|\$\{|<[\w -]+>|your[-_]/i
const SHOWN = 4

/**
 * The keys, tokens and passwords in a text, by secretlint's recommended rules. Its own engine is asynchronous and reads
 * config files, so the rules are called directly: text that is about to be printed must be masked at once.
 */
export function credentialsIn(text: string): Credential[] {
  if (!MAY_HOLD_ONE.test(text)) return []
  const found: Credential[] = []
  for (const rule of rules.filter(({ meta }) => meta.type === 'scanner')) {
    const context = {
      createTranslator: () => () => ({}),
      report: ({ range: [start = 0, end = 0] }: { range: number[] }) =>
        found.push({ start, end, rule: rule.meta.id.replace(/^.*rule-/, '') }),
    }
    void rule.create(context as unknown as SecretLintRuleContext, {}).file?.({ content: text, ext: '.md' } as SecretLintSourceCode)
  }
  for (const [rule, pattern] of Object.entries(FURTHER_RULES))
    for (const { 0: key, index } of text.matchAll(pattern)) found.push({ start: index, end: index + key.length, rule })

  const real: Credential[] = []
  for (const one of found.sort((a, b) => a.start - b.start)) {
    // Some rules measure the value, but count from the start of its label.
    const end = one.end + text.slice(one.end, one.end + 500).search(/[\s`'"),;|]|$/)
    const value = text.slice(one.start, end)
    const last = real.at(-1)
    if (last && one.start < last.end) last.end = Math.max(last.end, end)
    else if (!LOCAL_ADDRESS.test(value) && (one.rule === 'privatekey' || !STAND_IN.test(value))) real.push({ ...one, end })
  }
  return real
}

/** Keeps the first letters, which only name the issuer, and the line ends. */
export function masked(credential: string): string {
  return `${credential.slice(0, SHOWN)}****${credential.replace(/[^\n]/g, '')}`
}

export function withCredentialsMasked(text: string): string {
  return credentialsIn(text).reduceRight(
    (rest, { start, end }) => rest.slice(0, start) + masked(rest.slice(start, end)) + rest.slice(end),
    text,
  )
}
