import fs from 'node:fs'
import { relativeInside } from '../../config/paths.js'
import type { LoadTrigger } from '../../daemon/model/source.js'
import { globMatcher } from '../../daemon/support/glob.js'
import { isWithin, relativeTo } from '../../daemon/support/repo-path.js'
import type { AgentEvent } from './event.js'

/** Tells whether the file or skill that the agent has just opened makes it load a memory file. */
export function firedBy({ file, skill }: AgentEvent, root: string): (trigger: LoadTrigger) => boolean {
  const opened = file && relativeInside(root, fs.existsSync(file) ? fs.realpathSync(file) : file)
  return trigger => {
    if ('skill' in trigger) return trigger.skill === skill
    if (!opened || !isWithin(trigger.path, opened)) return false
    return trigger.globs?.some(glob => globMatcher(glob)(relativeTo(trigger.path, opened))) ?? true
  }
}
