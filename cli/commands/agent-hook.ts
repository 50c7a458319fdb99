import { printAndLeave, runHook } from '../../hooks/agent/run.js'
import type { Run } from '../command.js'

/** A project's settings can hold no path of one machine, so their hooks call memd by name. Committed files rely on this command. */
export const run: Run = async ({ paths }, [agent = '']) => {
  printAndLeave(runHook(agent, 'project', paths))
  return 0
}
