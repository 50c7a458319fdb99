// Preloaded into a real memd process. Just before its Nth change to a file, counted from the writing of the journal,
// it does what INTERRUPT says: { at, append?: [file, text][], write?: [file, text][], fail?: errorCode, kill?: true }.
import fs from 'node:fs'

const { at, append = [], write = [], fail, kill } = JSON.parse(process.env.INTERRUPT)
let count = 0
let isInside = false

for (const name of ['writeFileSync', 'appendFileSync', 'renameSync', 'linkSync', 'rmSync']) {
  const original = fs[name]
  fs[name] = (...args) => {
    if (isInside) return original(...args)
    isInside = true
    try {
      if ((count > 0 || String(args[1]).endsWith('journal.json')) && ++count === at) interrupt(name, original, args)
      return original(...args)
    } finally {
      isInside = false
    }
  }
}

function interrupt(name, original, [file, data]) {
  fs.writeSync(2, 'interrupted\n')
  for (const [target, text] of append) fs.appendFileSync(target, text)
  for (const [target, text] of write) fs.writeFileSync(target, text)
  const isCutShort = name === 'writeFileSync' && (kill || fail)
  if (isCutShort) original(file, data.slice(0, data.length >> 1))
  if (kill) process.kill(process.pid, 'SIGKILL')
  if (fail) throw Object.assign(new Error(fail), { code: fail })
}
