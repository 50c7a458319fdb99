import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'

const [scriptFile, log] = process.argv.slice(2)
const script = Object.entries(JSON.parse(fs.readFileSync(scriptFile, 'utf8')))
const task = JSON.parse(fs.readFileSync(0, 'utf8'))
fs.appendFileSync(log, `${JSON.stringify({ ...task, pid: process.pid })}\n`)

for (const { id, text } of task.statements) {
  const { act = {}, ...answer } = script.find(([part]) => text.includes(part))?.[1] ?? { verdict: 'unknown' }
  if (act.write) fs.writeFileSync(...act.write)
  if (act.print) fs.writeSync(1, `${act.print}\n`)
  if (act.complain) fs.writeSync(2, `${act.complain}\n`)
  if (act.signalParent) process.kill(process.ppid, act.signalParent)
  if (act.hang) await sleep(60_000)
  if (act.exit !== undefined) process.exit(act.exit)
  if (answer.verdict) fs.writeSync(1, `${JSON.stringify({ id, ...answer })}\n`)
}
