import { auditedOf } from '../../audits/placement/index.js'
import { acceptPassages } from '../../reader/placement/accept.js'
import { openPassages, readingsOf } from '../../reader/placement/standing.js'
import { passageTasks } from '../../reader/placement/tasks.js'
import { filesFor } from '../audit-targets.js'
import { auditFiles, type AuditParams, siteOf } from '../audit.js'
import { reachOf } from '../proposals.js'
import type { ReaderJob } from './job.js'

/** Whether each section is in the right file, and with `density` whether it earns its tokens. */
export const audit: ReaderJob<AuditParams> = {
  async tasks(host, { cwd, targets = [], density = false }) {
    const workspace = await host.workspace(cwd)
    const { site, snapshot } = await siteOf(workspace)
    const files = filesFor(targets, cwd, workspace, site).filter(file => site.files.includes(file))
    const readings = await readingsOf(workspace, site, snapshot.fork())
    const audits = await auditFiles(files, site, workspace, { cwd: '', density, readings })
    return files.flatMap((file, at) =>
      passageTasks(openPassages(file, site, readings, density), auditedOf(file, site), audits[at]?.findings ?? []),
    )
  },

  async accept(host, { cwd }, answers) {
    const workspace = await host.workspace(cwd)
    const { site } = await siteOf(workspace)
    return acceptPassages(answers, site, workspace, await reachOf(workspace))
  },
}
