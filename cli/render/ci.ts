import type { WorkflowInstall, WorkflowRemoval } from '../../hooks/ci/install.js'
import { ARCHIVE_FILE, ARCHIVE_FOLDER, WORKFLOW_FILE } from '../../hooks/ci/workflow.js'
import { say } from './setup.js'

const PLACES = `${WORKFLOW_FILE} ${ARCHIVE_FOLDER}`
const BOTH = `${WORKFLOW_FILE} and ${ARCHIVE_FOLDER}`

export function sayWorkflowInstalled({ workflow, archive, archiveBytes, ignored }: WorkflowInstall): void {
  const workflowTexts = {
    written: `Wrote ${WORKFLOW_FILE}, which fails a pull request for the lines that it breaks.`,
    current: `The workflow is in place in ${WORKFLOW_FILE}.`,
    edited: `Kept your version of ${WORKFLOW_FILE}; delete it to get memd's.`,
  }
  const archiveTexts = {
    written: `Wrote ${ARCHIVE_FILE} (${(archiveBytes / 1e6).toFixed(1)} MB). The workflow installs this copy of memd, which is not on npm.`,
    replaced: `Replaced ${ARCHIVE_FILE} with this copy of memd.`,
    current: `${ARCHIVE_FILE} holds this copy of memd.`,
  }
  say('ok', workflowTexts[workflow])
  say('ok', archiveTexts[archive])
  if (ignored) say('warn', `Git ignores these files. Run \`git add --force ${PLACES}\` and commit.`)
  else if (workflow === 'written' || archive !== 'current') say('warn', `Run \`git add ${PLACES}\` and commit.`)
}

export function sayWorkflowRemoved(removal: WorkflowRemoval): void {
  if (removal === 'removed') say('ok', `Removed ${BOTH}.`)
  if (removal === 'edited') say('warn', `Kept ${BOTH}, since the workflow has been edited.`)
  if (removal === 'shared') say('warn', `Kept ${BOTH}, which git tracks. \`git rm -r ${PLACES}\` ends the check for everyone.`)
}
