import fs from 'node:fs'
import path from 'node:path'
import type { Problem } from '../daemon/model/problem.js'
import { errorCode, messageOf } from '../daemon/support/errors.js'
import { parseJson } from '../daemon/support/json.js'
import { decodeText } from '../daemon/support/encoding.js'
import { type Config, DEFAULT_CONFIG, REPO_CONFIG } from './defaults.js'
import { displayPath, type Paths } from './paths.js'
import type { ConfigFile } from './schema.js'

export interface LoadedConfig {
  config: Config
  /** A bad key is reported and left out; the other keys still apply. */
  problems: Problem[]
}

const MAX_CONFIG_BYTES = 1 << 20

export async function loadConfig(paths: Paths, root?: string): Promise<LoadedConfig> {
  const files = [paths.userConfig, ...(root === undefined ? [] : [path.join(root, REPO_CONFIG)])]
  const problems: Problem[] = []
  let config = DEFAULT_CONFIG
  for (const file of files) {
    const report = (message: string): void => void problems.push({ file: displayPath(file, root, paths), message })
    try {
      config = merge(config, await readSettings(file, file === paths.userConfig, report))
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') report(`${messageOf(error)}; its settings are not used`)
    }
  }
  return { config, problems }
}

async function readSettings(file: string, trusted: boolean, report: (message: string) => void): Promise<ConfigFile> {
  const stat = trusted ? fs.statSync(file) : fs.lstatSync(file)
  if (!stat.isFile()) throw new Error('not a regular file')
  if (stat.size > MAX_CONFIG_BYTES) throw new Error('larger than 1 MB')
  const value = parseJson(decodeText(fs.readFileSync(file)))
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw new Error('not a JSON object')

  const { configSchema, USER_ONLY_KEYS } = await import('./schema.js')
  const settings: ConfigFile = {}
  for (const [key, setting] of Object.entries(value)) {
    const parsed = configSchema.safeParse({ [key]: setting })
    const issue = parsed.error?.issues[0]
    if (!trusted && USER_ONLY_KEYS.some(name => name === key)) report(`"${key}" is allowed only in the user's config.json; ignored`)
    else if (issue?.code === 'unrecognized_keys' && issue.path.length === 0) report(`unknown key "${key}"; ignored`)
    else if (issue) report(`"${issue.path.join('.')}": ${'expected' in issue ? `expected ${issue.expected}` : issue.message}; ignored`)
    else Object.assign(settings, parsed.data)
  }
  return settings
}

function merge(base: Config, file: ConfigFile): Config {
  return {
    ignore: [...base.ignore, ...(file.ignore ?? [])],
    sources: [...base.sources, ...(file.sources ?? [])],
    rules: { ...base.rules, ...file.rules },
    halfLives: { ...base.halfLives, ...file.halfLives },
    stamps: file.stamps === true ? 'verified' : (file.stamps ?? base.stamps),
    fences: file.fences ?? base.fences,
    rollupTime: file.rollupTime ?? base.rollupTime,
    cachePath: file.cachePath ?? base.cachePath,
    dismissed: [...base.dismissed, ...(file.dismissed ?? [])],
    reader: { ...base.reader, ...file.reader },
  }
}
