import fs from 'node:fs'
import path from 'node:path'
import { relativeInside } from '../../../config/paths.js'
import { addToScript } from '../hook-files.js'
import { hookCommand } from '../hook-line.js'
import type { HookManager, HookSite } from './types.js'

/** husky 9 points `core.hooksPath` at `<folder>/_`, which it rewrites at will, and runs the user's scripts in `<folder>`. */
function huskyFolder({ script }: HookSite): string {
  return path.dirname(path.dirname(script))
}

export const husky: HookManager = {
  name: 'husky',
  owns(site) {
    const generated = path.dirname(site.script)
    return path.basename(generated) === '_' && (path.basename(huskyFolder(site)) === '.husky' || fs.existsSync(path.join(generated, 'h')))
  },
  target: site => path.join(huskyFolder(site), site.hook),
  add: (file, { hook }) => addToScript(file, hookCommand(hook)),
  obstacle: ({ script }) =>
    fs.existsSync(script) ? undefined : 'husky is not set up in this worktree, so no hook runs; run memd hooks install in it',
  async activate(site) {
    const folder = relativeInside(site.root, huskyFolder(site))
    // husky writes into `_` without looking, so it must not be something that the repository brought along.
    if (!folder || fs.lstatSync(path.dirname(site.script), { throwIfNoEntry: false })) return
    const { default: setUpHusky } = await import('husky')
    const previous = process.cwd()
    process.chdir(site.root)
    try {
      setUpHusky(folder)
    } finally {
      process.chdir(previous)
    }
  },
}
