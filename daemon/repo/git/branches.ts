import { askGit } from './run.js'

const DEFAULT_BRANCHES = ['refs/remotes/origin/HEAD', 'refs/heads/main', 'refs/heads/master', 'refs/heads/trunk']

/** Each branch by its short name, with whether the default branch holds it. */
export async function mergedBranches(root: string): Promise<Map<string, boolean>> {
  const refs = async (...filter: string[]): Promise<string[]> =>
    (await askGit(root, ['for-each-ref', '--format=%(refname)', ...filter, 'refs/heads', 'refs/remotes']))?.split('\n') ?? []
  const all = await refs()
  const merged = new Set(await refs(`--merged=${DEFAULT_BRANCHES.find(ref => all.includes(ref)) ?? 'HEAD'}`))
  const branches = new Map<string, boolean>()
  for (const ref of all) {
    const name = ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, '')
    branches.set(name, merged.has(ref) && (branches.get(name) ?? true))
  }
  return branches
}
