import fs from 'node:fs'
import path from 'node:path'
import { addToScript, CannotHook, isExecutable, isShellScript, wrapInScript } from '../hook-files.js'
import { hookCommand } from '../hook-line.js'
import type { HookManager } from './types.js'

/** Scripts that git runs itself: in the git directory, or wherever `core.hooksPath` points. */
export const plain: HookManager = {
  name: 'git',
  owns: () => true,
  target: ({ script }) => script,
  add(file, { hook, commonDir }) {
    if (fs.existsSync(file) && !isExecutable(file)) throw new CannotHook('is switched off (not executable)')
    // A folder that `core.hooksPath` names is usually shared, and no place for renaming files.
    if (!isShellScript(file) && path.dirname(file) === path.join(commonDir, 'hooks')) wrapInScript(file)
    addToScript(file, hookCommand(hook))
  },
  obstacle: ({ script }) => (isExecutable(script) ? undefined : `${script} is not executable; run chmod +x on it`),
}
