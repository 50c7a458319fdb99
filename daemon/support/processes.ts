import { spawnSync } from 'node:child_process'
import fs from 'node:fs'

/** Tells a process from any later one that gets the same pid. Undefined when none is running under it. */
export function processIdentity(pid: number): string | undefined {
  return process.platform === 'linux' ? identityFromProc(pid) : identityFromPs(pid)
}

function identityFromProc(pid: number): string | undefined {
  try {
    const stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8')
    // The fields after the program's name, which may itself hold spaces and brackets: see proc(5).
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    const [state, startTime] = [fields[0], fields[19]]
    return state === 'Z' ? undefined : `${fs.readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()} ${startTime}`
  } catch {
    return undefined
  }
}

function identityFromPs(pid: number): string | undefined {
  const { status, stdout } = spawnSync('/bin/ps', ['-o', 'stat=', '-o', 'lstart=', '-p', String(pid)], {
    encoding: 'utf8',
    env: { LC_ALL: 'C', TZ: 'UTC' },
  })
  const [state, ...started] = status === 0 ? stdout.trim().split(/\s+/) : []
  return !state || state.startsWith('Z') ? undefined : started.join(' ')
}
