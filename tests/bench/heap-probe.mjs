// Loaded into the soak's daemon. On SIGUSR2 it frees all garbage, as the daemon itself does only once it is large, and writes down what is alive.
import fs from 'node:fs'
import { Session } from 'node:inspector/promises'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

process.on('SIGUSR2', async () => {
  const session = new Session()
  session.connect()
  for (let round = 0; round < 2; round++) {
    await session.post('HeapProfiler.collectGarbage')
    await sleep(100)
  }
  session.disconnect()
  fs.writeFileSync(path.join(process.env.MEMD_HOME, 'live-heap'), String(process.memoryUsage().heapUsed))
})
