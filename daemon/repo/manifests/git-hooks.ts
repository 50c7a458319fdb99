import { fieldAt, textAt } from '../../support/fields.js'
import type { Files } from '../types.js'
import { readData } from './data.js'

const FOLDERS = ['.husky', '.githooks', '.hooks', 'hooks', 'scripts/hooks', 'scripts/git-hooks']
const LEFTHOOK = ['lefthook.yml', '.lefthook.yml', 'lefthook.yaml']
/** A hook that starts one of these tools may run anything in its file. */
const TOOL_FILES: Record<string, string[]> = {
  'lint-staged': ['.lintstagedrc', '.lintstagedrc.json', '.lintstagedrc.js', 'lint-staged.config.js', 'lint-staged.config.mjs'],
  make: ['Makefile'],
  just: ['justfile'],
  task: ['Taskfile.yml'],
  mise: ['mise.toml'],
}
const MAX_PARTS = 40

export function hookFiles(hook: string): string[] {
  const own = FOLDERS.map(folder => `${folder}/${hook}`)
  return [...own, ...LEFTHOOK, '.pre-commit-config.yaml', 'package.json', ...Object.values(TOOL_FILES).flat()]
}

/** The text of a git hook that the repository sets up, with that of the scripts which it starts. Undefined if it sets up none. */
export async function hookText(files: Files, hook: string): Promise<string | undefined> {
  const manifest = await readData(files, 'package.json')
  const read = async (path: string): Promise<string | undefined> => (files.kind(path) === 'file' ? files.read(path) : undefined)
  const starts = await Promise.all([
    ...FOLDERS.map(folder => read(`${folder}/${hook}`)),
    ...LEFTHOOK.map(async path => JSON.stringify(fieldAt(await readData(files, path), hook))),
    read('.pre-commit-config.yaml'),
  ])
  const inManifest = [textAt(manifest, 'simple-git-hooks', hook), textAt(manifest, 'husky', 'hooks', hook)]
  const parts = new Set([...starts, ...inManifest].filter(text => text !== undefined))
  for (const part of parts) {
    for (const word of new Set(parts.size < MAX_PARTS ? withoutComments(part).match(/[\w./:-]+/g) : [])) {
      const paths = Object.hasOwn(TOOL_FILES, word) ? (TOOL_FILES[word] ?? []) : word.includes('/') ? [word.replace(/^\.?\//, '')] : []
      const inline = word === 'lint-staged' ? JSON.stringify(fieldAt(manifest, word)) : undefined
      for (const text of [textAt(manifest, 'scripts', word), inline, ...(await Promise.all(paths.map(read)))]) if (text) parts.add(text)
    }
  }
  return parts.size > 0 ? Array.from(parts, withoutComments).join('\n') : undefined
}

function withoutComments(text: string): string {
  return text.replace(/^\s*#.*/gm, '')
}
