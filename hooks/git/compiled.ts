import fs from 'node:fs'
import path from 'node:path'
import { BUILD } from '../../config/version.js'
import { readIfPresent, writeAtomically } from '../../daemon/support/files.js'

export interface Compiled<Exports> {
  exports: Exports
  /** Stores the code that has been compiled by now, unless a usable copy was there. Call it when the work is done. */
  keep(): void
}

const SEAL_BYTES = 20

/** Runs a CommonJS bundle with V8's compiled code from an earlier run. Compiling takes half of a short run, and Node 20 caches nothing. */
export function runCompiled<Exports>(bundle: string, cacheFile: string): Compiled<Exports> {
  const stored = readIfPresent(cacheFile)
  const code = stored?.subarray(SEAL_BYTES)
  const cachedData = code && stored?.subarray(0, SEAL_BYTES).equals(sealOf(code)) ? code : undefined
  const source = `(function (module, require, __dirname) {${fs.readFileSync(bundle, 'utf8')}\n})`
  const script = new (process.getBuiltinModule('node:vm').Script)(source, { filename: bundle, cachedData })
  const module = { exports: {} as Exports }
  const run = script.runInThisContext() as (...scope: unknown[]) => void
  run(module, process.getBuiltinModule('node:module').createRequire(bundle), path.dirname(bundle))
  return {
    exports: module.exports,
    keep() {
      if (cachedData && !script.cachedDataRejected) return
      const compiled = script.createCachedData()
      writeAtomically(cacheFile, Buffer.concat([sealOf(compiled), compiled]), { flush: false })
    },
  }
}

/** V8 checks only the length of the source, and crashes on damaged code. */
function sealOf(code: Buffer): Buffer {
  return process.getBuiltinModule('node:crypto').createHash('sha1').update(`${BUILD} ${process.version}`).update(code).digest()
}
