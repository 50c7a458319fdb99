// Loaded into the soak's daemon. On SIGUSR2 it writes down how much of the heap is alive, which the size of the process does not show.
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

process.on('SIGUSR2', async () => {
  for (let round = 0; round < 3; round++) {
    globalThis.gc()
    await sleep(100)
  }
  fs.writeFileSync(path.join(process.env.MEMD_HOME, 'live-heap'), String(process.memoryUsage().heapUsed))
})
