import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { build } from 'esbuild'

const { version } = JSON.parse(fs.readFileSync('package.json', 'utf8'))

// Caches and a running daemon are trusted only by the build that made them.
function hashOfSources() {
  const hash = createHash('sha1').update(version)
  for (const folder of ['cli', 'config', 'daemon', 'hooks'].filter(name => fs.existsSync(name))) {
    const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(file => file.endsWith('.ts'))
    for (const file of files.sort()) hash.update(fs.readFileSync(path.join(folder, file)))
  }
  return hash.digest('hex').slice(0, 12)
}

fs.rmSync('dist', { recursive: true, force: true })
await build({
  entryPoints: { memd: 'cli/main.ts', 'git-hook': 'hooks/git/main.ts', 'agent-hook': 'hooks/agent/main.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  define: { MEMD_VERSION: JSON.stringify(version), MEMD_BUILD: JSON.stringify(hashOfSources()) },
  // Bundled CommonJS packages call require().
  banner: {
    js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
  },
  logLevel: 'warning',
})
fs.chmodSync('dist/memd.js', 0o755)
// husky copies this shell file from beside its own module.
fs.copyFileSync('node_modules/husky/husky', 'dist/husky')
