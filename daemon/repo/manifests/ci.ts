import type { Files } from '../types.js'
import { readLines } from './data.js'

const CI_FILES = ['.gitlab-ci.yml', '.circleci/config.yml', '.travis.yml', 'azure-pipelines.yml', 'bitbucket-pipelines.yml']

/**
 * Each line of the CI configuration as a command, with its file. Only whole commands are ever looked up here,
 * so the other lines do no harm, and parsing a hundred workflows as YAML would cost more than all other checks.
 */
export function ciCommands(files: Files): Promise<Map<string, string>> {
  return files.memo('ci-commands', async own => {
    const commands = new Map<string, string>()
    for (const path of [...own.filesUnder('.github/workflows').filter(file => /\.ya?ml$/.test(file)), ...CI_FILES]) {
      for (const line of (await readLines(own, path)) ?? []) {
        const script = line.trim().replace(/^(- +)?((run|script|command): +)?/, '')
        for (const command of script.split('&&')) commands.set(command.replace(/["']/g, '').trim().replace(/\s+/g, ' '), path)
      }
    }
    return commands
  })
}
