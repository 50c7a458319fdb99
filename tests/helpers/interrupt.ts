import fs from 'node:fs'
import path from 'node:path'
import { PROJECT } from './sandbox.js'

/** The variables that make a memd process meet this interruption. `tests/queue/interrupt.mjs` lists the kinds. */
export const interruptEnv = interrupt => ({
  NODE_OPTIONS: `--import=${path.join(PROJECT, 'tests/queue/interrupt.mjs')}`,
  INTERRUPT: JSON.stringify(interrupt),
})

/** Spares the wait until the locks of a killed process count as stale. */
export function ageLocks({ MEMD_HOME }) {
  for (const lock of ['journal.json.lock', 'user/queue.json.lock'].map(name => path.join(MEMD_HOME, name)))
    if (fs.existsSync(lock)) fs.utimesSync(lock, 0, 0)
}
