import path from 'node:path'
import type { Paths } from '../../../config/paths.js'
import { sentencesOf } from '../../markdown/sentences.js'
import { isRecord } from '../../support/collections.js'
import { fieldAt, textAt } from '../../support/fields.js'
import { isFolder, namesIn, type PersonalFile, readJson, readPersonalFile } from '../shared/files.js'
import { type Statement, statementOf } from '../../markdown/statement.js'
import { termsOf } from '../../markdown/terms.js'

export interface Skill {
  name: string
  owner: 'user' | 'project' | 'plugin'
  file: PersonalFile
  terms: Set<string>
  sentences: Statement[]
}

const PLUGIN_DEPTH = 5
// A marketplace's checkout holds every plugin that it offers, installed or not.
const NOT_INSTALLED = /^(?:marketplaces|node_modules|\..*)$/

export function userSkills(paths: Paths): Skill[] {
  const plugins = path.join(paths.claudeDir, 'plugins')
  const pluginRoots = installedPlugins(plugins) ?? foldersWithSkills(plugins, PLUGIN_DEPTH)
  return [...skillsIn(paths.claudeDir, 'user', paths), ...pluginRoots.flatMap(root => skillsIn(root, 'plugin', paths))]
}

export function projectSkills(root: string, paths: Paths): Skill[] {
  return skillsIn(path.join(root, '.claude'), 'project', paths)
}

function skillsIn(base: string, owner: Skill['owner'], paths: Paths): Skill[] {
  return namesIn(path.join(base, 'skills')).flatMap(name => {
    const file = readPersonalFile(path.join(base, 'skills', name, 'SKILL.md'), paths, [])
    if (!file) return []
    const { document } = file
    return [{ name, owner, file, terms: termsOf(document.text), sentences: sentencesOf(document).map(({ text }) => statementOf(text)) }]
  })
}

/** Undefined where Claude Code's own list is missing or unreadable. */
function installedPlugins(folder: string): string[] | undefined {
  const plugins = fieldAt(readJson(path.join(folder, 'installed_plugins.json')), 'plugins')
  if (!isRecord(plugins)) return undefined
  const installs = Object.values(plugins).flat()
  return installs.flatMap(install => textAt(install, 'installPath') ?? [])
}

function foldersWithSkills(folder: string, depth: number): string[] {
  if (isFolder(path.join(folder, 'skills'))) return [folder]
  return depth === 0
    ? []
    : namesIn(folder).flatMap(name => (NOT_INSTALLED.test(name) ? [] : foldersWithSkills(path.join(folder, name), depth - 1)))
}
