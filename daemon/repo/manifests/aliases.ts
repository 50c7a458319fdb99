import { entriesAt, stringsOf, textAt } from '../../support/fields.js'
import { parseJson } from '../../support/json.js'
import { childOf, foldersUpFrom, resolveFrom } from '../../support/repo-path.js'
import type { Files } from '../types.js'
import { readText } from './data.js'

/** `"@core/*": ["src/core/*"]` gives the prefix `@core/` and the folder `src/core`. */
export interface Alias {
  prefix: string
  folder: string
}

const CONFIGS = ['tsconfig.json', 'tsconfig.app.json', 'tsconfig.base.json', 'jsconfig.json']

/** The import aliases that are declared in the folder or above it, nearest first. */
export function aliasesIn(files: Files, start: string): Promise<Alias[]> {
  return files.memo(`aliases:${start}`, async own => {
    const declared = foldersUpFrom(start).flatMap(folder =>
      CONFIGS.map(async name => declaredBy(await readText(own, childOf(folder, name)), folder)),
    )
    return (await Promise.all(declared)).flat()
  })
}

function declaredBy(text: string | undefined, home: string): Alias[] {
  try {
    const config = parseJson(text ?? '{}')
    const base = resolveFrom(home, textAt(config, 'compilerOptions', 'baseUrl') ?? '.')
    return entriesAt(config, 'compilerOptions', 'paths').flatMap(([pattern, targets]) =>
      stringsOf(targets).flatMap(target => {
        const isFolder = base !== undefined && pattern.endsWith('/*') && /(?:^|\/)\*$/.test(target)
        const folder = isFolder ? resolveFrom(base, `./${target.slice(0, -1)}.`) : undefined
        return folder === undefined ? [] : [{ prefix: pattern.slice(0, -1), folder }]
      }),
    )
  } catch {
    // The compiler reports a broken config, and without its aliases a path is only unverifiable.
    return []
  }
}
