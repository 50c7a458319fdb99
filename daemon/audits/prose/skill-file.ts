import { stringify } from 'yaml'

/* The limits are those that every platform which takes skills accepts. */

const MAX_NAME = 60
const MAX_DESCRIPTION = 1024

/** Valid as a file name, and as a skill's name. */
export function slugOf(text: string): string {
  const words = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|claude|anthropic/gu, '')
    .match(/[a-z\d]+/g) ?? ['notes']
  return words.join('-').slice(0, MAX_NAME).replace(/-$/, '')
}

/** A SKILL.md, without its last line end. */
export function skillText(name: string, summary: string, body: string): string {
  const description = summary.replace(/<([^<>]*)>/g, '$1').slice(0, MAX_DESCRIPTION)
  return `---\n${stringify({ name, description }, { lineWidth: 0 })}---\n\n${body}`
}
