import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { build } from 'esbuild'
import ts from 'typescript'

const { version } = JSON.parse(fs.readFileSync('package.json', 'utf8'))

// Caches and a running daemon are trusted only by the build that made them.
function hashOfSources() {
  const hash = createHash('sha1').update(version)
  for (const folder of ['cli', 'config', 'daemon', 'hooks'].filter(name => fs.existsSync(name))) {
    const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(file => /\.tsx?$/.test(file))
    for (const file of files.sort()) hash.update(fs.readFileSync(path.join(folder, file)))
  }
  return hash.digest('hex').slice(0, 12)
}

const shared = {
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  loader: { '.css': 'text' },
  logLevel: 'warning',
  // Otherwise a literal with \p{…} becomes a `new RegExp`, which is built again at every call.
  supported: { 'regexp-unicode-property-escapes': true },
}
const define = { MEMD_VERSION: JSON.stringify(version), MEMD_BUILD: JSON.stringify(hashOfSources()) }

/*
 * A call that the daemon answers is mostly start-up, so each entry point is one small CommonJS file. All that they import on demand
 * is in core.js, which is in one piece so that V8's compiled code for it can be kept.
 */
const ALWAYS_BUNDLED = ['cli/commands/verify.js', 'cli/formats/text.js'].map(file => path.resolve(file))
const onDemand = new Set()
const leaveOutOnDemand = {
  name: 'on-demand',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path: specifier, resolveDir }) => {
      const file = path.resolve(resolveDir, specifier)
      if (kind !== 'dynamic-import' || ALWAYS_BUNDLED.includes(file)) return undefined
      return { path: `./${path.relative('.', file).split(path.sep).join('/')}`, namespace: 'on-demand' }
    })
    onLoad({ filter: /^/, namespace: 'on-demand' }, ({ path: file }) => {
      onDemand.add(file)
      return { contents: `module.exports = require('./daemon/support/on-demand.js').onDemand('${file}')`, resolveDir: '.' }
    })
  },
}

const LIBRARY = 'daemon/api/library'
const commonJs = { ...shared, format: 'cjs', define: { ...define, 'import.meta.dirname': '__dirname' } }

fs.rmSync('dist', { recursive: true, force: true })
await build({
  ...commonJs,
  entryPoints: { memd: 'cli/main.ts', 'git-hook': 'hooks/git/main.ts', 'agent-hook': 'hooks/agent/main.ts' },
  plugins: [leaveOutOnDemand],
})
await build({ ...commonJs, entryPoints: { thread: 'daemon/repo/thread-main.ts' } })
const loaders = [...onDemand].sort((a, b) => (a < b ? -1 : 1)).map(file => `'${file}': () => require('${file}')`)
await build({
  ...commonJs,
  stdin: { contents: `module.exports = { ${loaders.join(', ')} }`, resolveDir: '.' },
  outdir: undefined,
  outfile: 'dist/core.js',
  // Each run reads all of it. Names stay, for stack traces and profiles.
  minifyWhitespace: !process.env.MEMD_DEBUG,
  lineLimit: 500,
  // A script that V8 runs directly has no `import()`. Without templates, no raw text is left that the escapes below could change.
  supported: { ...shared.supported, 'dynamic-import': false, 'template-literal': false },
  define: { ...commonJs.define, 'import.meta.url': 'coreUrl' },
  banner: {
    js: "(function (module, require, __dirname) { const coreUrl = require('node:url').pathToFileURL(`${__dirname}/core.js`).href;",
  },
  footer: { js: '})' },
})
// esbuild leaves regular expressions as they are, and one character beyond ASCII doubles the size of the whole source in memory.
const escaped = character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
fs.writeFileSync('dist/core.js', fs.readFileSync('dist/core.js', 'utf8').replace(/[\u0080-\uffff]/g, escaped))
await build({
  ...shared,
  entryPoints: { index: `${LIBRARY}/index.ts` },
  format: 'esm',
  outExtension: { '.js': '.mjs' },
  define,
  // Bundled CommonJS packages call require().
  banner: {
    js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
  },
})
// The public types import nothing, so these two files are all the declarations, and need no other package's.
for (const [source, output] of Object.entries({ 'index.ts': 'index.d.mts', 'types.ts': 'types.d.ts' })) {
  const { outputText, diagnostics } = ts.transpileDeclaration(fs.readFileSync(path.join(LIBRARY, source), 'utf8'), {
    reportDiagnostics: true,
  })
  if (diagnostics.length > 0) throw new Error(`${source}: ${ts.flattenDiagnosticMessageText(diagnostics[0].messageText, ' ')}`)
  fs.writeFileSync(path.join('dist', output), outputText)
}
fs.writeFileSync('dist/package.json', '{ "type": "commonjs" }\n')
fs.chmodSync('dist/memd.js', 0o755)
// `memd init --ci` and Claude Code's plugin cache each copy this folder alone.
fs.copyFileSync('LICENSE', 'dist/LICENSE')
// husky copies this shell file from beside its own module.
fs.copyFileSync('node_modules/husky/husky', 'dist/husky')

// The parser and its grammars are WebAssembly, which is loaded from these files on first use.
const VSCODE_GRAMMARS = 'typescript tsx javascript python go rust java c-sharp ruby php cpp'.split(' ')
fs.mkdirSync('dist/grammars')
for (const file of [
  'web-tree-sitter/web-tree-sitter.cjs',
  'web-tree-sitter/web-tree-sitter.wasm',
  '@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm',
  ...VSCODE_GRAMMARS.map(name => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`),
])
  fs.copyFileSync(path.join('node_modules', file), path.join('dist/grammars', path.basename(file)))
const licences = ['web-tree-sitter', '@vscode/tree-sitter-wasm', '@tree-sitter-grammars/tree-sitter-kotlin'].map(
  name => `${name}\n\n${fs.readFileSync(path.join('node_modules', name, 'LICENSE'), 'utf8')}`,
)
fs.writeFileSync('dist/grammars/LICENSES', licences.join('\n\n'))

// Node 20 runs no TypeScript, so the manifests are bundled to be read.
const plugin = await build({ ...shared, entryPoints: ['hooks/plugin/manifests.ts'], format: 'esm', define, write: false })
const { MANIFESTS } = await import(`data:text/javascript,${encodeURIComponent(plugin.outputFiles[0].text)}`)
fs.copyFileSync('hooks/plugin/README.md', 'dist/README.md')
fs.mkdirSync('dist/.claude-plugin')
for (const [name, manifest] of Object.entries(MANIFESTS))
  fs.writeFileSync(path.join('dist/.claude-plugin', name), `${JSON.stringify(manifest, null, 2)}\n`)

// A run on this project compiles most of what any run needs. If it fails, each user's first run leaves that code instead.
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'memd-build-'))
spawnSync(process.execPath, ['dist/memd.js', 'verify'], { env: { PATH: process.env.PATH, HOME: home, MEMD_HOME: home } })
if (fs.existsSync(path.join(home, 'core.v8'))) fs.writeFileSync('dist/core.v8', fs.readFileSync(path.join(home, 'core.v8')))
fs.rmSync(home, { recursive: true })
