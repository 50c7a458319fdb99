// npm runs this after an install in a clone, before `npm pack`, and inside an install from a git URL.
import { execSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'

const { _PACOTE_NO_PREPARE_, npm_config_global_prefix, npm_package_name } = process.env
const fromGitUrl = path.basename(process.cwd()).startsWith('git-clone')
const isInnerPass = fromGitUrl && _PACOTE_NO_PREPARE_

// A global install from git links npm's temporary clone into the prefix and then deletes the clone.
function dropLinkToClone() {
  const installed = path.join(npm_config_global_prefix, 'lib/node_modules', npm_package_name)
  if (!fs.lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink()) return
  if (fs.realpathSync(installed) !== fs.realpathSync('.')) return
  fs.unlinkSync(installed)
  fs.mkdirSync(installed)
}

if (!isInnerPass) {
  if (!fs.existsSync('node_modules/esbuild')) {
    execSync('npm ci --global=false --include=dev --ignore-scripts --prefix .', { stdio: 'inherit' })
  }
  await import('./build.mjs')
  if (fromGitUrl) dropLinkToClone()
  else if (fs.existsSync('.git') && !process.env.CI) (await import('husky')).default()
}
