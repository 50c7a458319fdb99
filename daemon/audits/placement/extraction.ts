import type { Section } from '../../model/document.js'
import type { Operation } from '../../model/finding.js'
import { childOf, parentOf, relativeTo } from '../../support/repo-path.js'
import { wordsOf } from '../prose/words.js'
import { creating, replacing, textFor } from './fixes.js'
import type { Audited } from './types.js'

export type Destination = 'skill' | 'reference'

/** Moves a section's body to a file that is read on demand, and leaves its heading with a pointer. Empty if git would ignore that file. */
export async function extracting(audited: Audited, section: Section, destination: Destination): Promise<Operation[]> {
  const { file, site } = audited
  const heading = section.blocks[0]
  const topic = section.title
    .replace(/\]\([^)]{0,500}\)|[`*[\]<>]/g, '')
    .replace(/:$/, '')
    .trim()
  const { name, path } = await freePlace(audited, section, destination)
  if (!heading || (await site.snapshot.ignored(path))) return []

  const text = textFor(path, file, section, target => Boolean(site.snapshot.kind(target)))
  const description = JSON.stringify(`${topic}. Use when a task in this repository involves it.`)
  const frontmatter = destination === 'skill' ? `---\nname: ${name}\ndescription: ${description}\n---\n\n` : ''
  const body = { start: heading.outer.end, end: section.start + file.document.text.slice(section.start, section.end).trimEnd().length }
  const link = relativeTo(parentOf(file.path), path)
  return [replacing(audited, body, `\n\nFor this topic, read [${link}](${link}) first.`), creating(audited, path, frontmatter + text)]
}

async function freePlace({ file, site }: Audited, section: Section, destination: Destination): Promise<{ name: string; path: string }> {
  const slugOf = ({ title }: Section): string =>
    wordsOf(title)
      .filter(word => /^[a-z\d]+$/.test(word) && !/claude|anthropic/.test(word))
      .join('-')
      .slice(0, 50)
      .replace(/-$/, '') || 'notes'
  const namesakes = file.document.sections.filter(other => other.depth > 0 && slugOf(other) === slugOf(section))
  const usesClaudeFolder =
    site.namesOf(file).includes('CLAUDE.md') && !(await site.snapshot.ignored(childOf(file.scope, '.claude/references')))
  const references = usesClaudeFolder ? '.claude/references' : 'docs/agents'
  for (let number = namesakes.indexOf(section) + 1; ; number += namesakes.length) {
    const name = number === 1 ? slugOf(section) : `${slugOf(section)}-${number}`
    const path = childOf(file.scope, destination === 'skill' ? `.claude/skills/${name}/SKILL.md` : `${references}/${name}.md`)
    if (!site.snapshot.kind(path)) return { name, path }
  }
}

/** A file in a skill's folder is part of that skill, and so is read on demand already. */
export function loadsUnasked({ file, role, site }: Audited): boolean {
  const isInSkill =
    /(?:^|\/)\.\w+\/skills\//.test(file.scope) || (file.scope !== '' && Boolean(site.snapshot.kind(childOf(file.scope, 'SKILL.md'))))
  return role !== 'local' && !isInSkill
}
