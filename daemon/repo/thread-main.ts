/* The entry point of the second thread. It takes the jobs that are long and need nothing of a snapshot. */
import { parentPort } from 'node:worker_threads'
import { Blobs } from './git/blobs.js'
import type { Outline } from './code/outline.js'
import { outlineOfSource, type SourceText } from './code/parser.js'
import { type ScanJob, type Scanned, scanVersions } from './code/scan-versions.js'
import { Scanner } from './code/scanner.js'
import { readTimeline } from './history/timeline.js'

const JOBS = {
  async scan({ root, names, job }: { root: string; names: string[]; job: ScanJob }): Promise<{ scanned: Scanned; complaints: string[] }> {
    const complaints: string[] = []
    const blobs = new Blobs(root, complaint => complaints.push(complaint))
    return { scanned: await scanVersions({ root, blobs }, new Scanner(names), job), complaints }
  },

  timeline: readTimeline,

  /** As JSON, which passes between threads sooner than objects do. */
  async outline(source: SourceText): Promise<string> {
    return JSON.stringify(((await outlineOfSource(source)) ?? null) satisfies Outline | null)
  },
}

export type Jobs = typeof JOBS

// A job that throws ends the thread, and the caller then does it itself.
parentPort?.on('message', ({ id, job, input }: { id: number; job: keyof Jobs; input: never }) => {
  void JOBS[job](input).then(result => parentPort?.postMessage({ id, result }))
})
