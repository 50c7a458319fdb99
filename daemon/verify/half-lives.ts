import { configSectionsOf } from '../markdown/parsed-file.js'
import { CLAIM_TYPES, type ClaimType } from '../model/claim.js'
import type { Problem } from '../model/problem.js'
import type { MemoryFile } from '../model/source.js'

const SETTING = /^half-life\s+([a-z]+):\s*(\d+)\s*d$/i

/** The configured half-lives, overridden by the `stale-brain config` sections of the files; of those the shortest wins. */
export function halfLivesOf(
  files: MemoryFile[],
  configured: Record<ClaimType, number>,
): { halfLives: Record<ClaimType, number>; problems: Problem[] } {
  const overrides: Partial<Record<ClaimType, number>> = {}
  const problems: Problem[] = []
  for (const { path, document } of files) {
    const blocks = configSectionsOf(document).flatMap(section =>
      section.blocks.filter(block => block.kind !== 'heading' && block.kind !== 'html'),
    )
    for (const block of blocks) {
      for (const { 0: text, index } of block.text.matchAll(/[^\s].*/g)) {
        const [, name, days] = SETTING.exec(text.replace(/`|<!--.*?-->/g, '').trim()) ?? []
        const type = CLAIM_TYPES.find(one => one === name?.toUpperCase())
        if (type && Number(days) > 0) overrides[type] = Math.min(overrides[type] ?? Infinity, Number(days))
        else
          problems.push({
            file: path,
            line: document.lineOf(block.start + index),
            message: 'not of the form "half-life PATH: 14d"; ignored',
          })
      }
    }
  }
  return { halfLives: { ...configured, ...overrides }, problems }
}
