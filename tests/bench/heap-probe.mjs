// Loaded into the soak's daemon and the benchmark's batch. On SIGUSR2 it frees all garbage, as the daemon itself does only once it is large, and writes down what is alive.
import fs from 'node:fs'
import { Session } from 'node:inspector/promises'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import v8 from 'node:v8'

process.on('SIGUSR2', async () => {
  const session = new Session()
  session.connect()
  for (let round = 0; round < 2; round++) {
    await session.post('HeapProfiler.collectGarbage')
    await sleep(100)
  }
  session.disconnect()
  const { heapUsed: heap, arrayBuffers, rss } = process.memoryUsage()
  const { code_and_metadata_size: compiled, bytecode_and_metadata_size: bytecode } = v8.getHeapCodeStatistics()
  fs.writeFileSync(
    path.join(process.env.MEMD_HOME, 'live-heap'),
    JSON.stringify({ heap, arrayBuffers, rss, data: heap - compiled - bytecode }),
  )
})
