import { resolvePaths } from '../../config/paths.js'
import { Host } from '../../daemon/api/host.js'
import { methods } from '../../daemon/api/methods.js'

/** Calls API methods on the repository in this process, which is quicker than a command. */
export function apiOf(repo, now?: () => Date) {
  const host = new Host(resolvePaths(repo.env), now)
  return (name, params = {}): Promise<any> => methods[name](host, { cwd: repo.root, ...params })
}
