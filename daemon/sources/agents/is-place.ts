import { globMatcher } from '../../support/glob.js'
import type { Settings } from '../types.js'
import { AGENTS } from './index.js'

const NO_SETTINGS: Settings = { project: async () => ({}), user: async () => ({}) }
let matchers: Promise<((path: string) => boolean)[]> | undefined

/** Whether some agent keeps memory under such a name, whatever the config and the file's own frontmatter say. */
export async function isAgentsPlace(path: string): Promise<boolean> {
  matchers ??= Promise.all(AGENTS.map(async ({ places }) => (typeof places === 'function' ? places(NO_SETTINGS) : places))).then(all =>
    all.flat().map(({ glob, rootOnly }) => globMatcher(rootOnly ? glob : `**/${glob}`)),
  )
  return (await matchers).some(matches => matches(path))
}
