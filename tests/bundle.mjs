import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'

export const TESTS = import.meta.dirname
export const PROJECT = path.dirname(TESTS)

/** Each file is one test of its process, and takes that test for `tap`. */
function entryOf(files) {
  const run = file => `t.test(${JSON.stringify(`tests/${file}`)}, { timeout: 0 }, async own => {
    globalThis.testOfFile = own
    await import(${JSON.stringify(path.join(TESTS, file))})
  })`
  return ["import t from 'tap'", ...files.map(run)].join('\n')
}

function pluginFor(groups) {
  return {
    name: 'tests',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^group-\d+$/ }, ({ path: name }) => ({ path: name, namespace: 'group' }))
      onLoad({ filter: /^/, namespace: 'group' }, ({ path: name }) => ({
        contents: entryOf(groups[name.split('-')[1]]),
        resolveDir: TESTS,
      }))

      // What the tests import for themselves stays a package.
      onResolve({ filter: /^[^./]/ }, ({ path: name, importer, namespace }) => {
        const isOfTest = importer.startsWith(TESTS + path.sep)
        if (isOfTest && name === 'tap') return { path: importer, namespace: 'tap' }
        return isOfTest || (namespace === 'group' && !path.isAbsolute(name)) ? { external: true } : undefined
      })
      onLoad({ filter: /^/, namespace: 'tap' }, () => ({ contents: 'export default globalThis.testOfFile' }))

      // Each file keeps its own place, from which it finds fixtures and the build.
      onLoad({ filter: /\.ts$/, namespace: 'file' }, ({ path: file }) => ({
        loader: 'ts',
        contents: fs
          .readFileSync(file, 'utf8')
          .replaceAll('import.meta.url', () => JSON.stringify(pathToFileURL(file).href))
          .replaceAll('import.meta.dirname', () => JSON.stringify(path.dirname(file))),
      }))
    },
  }
}

/** One program for each group of test files. They are removed when this process ends. */
export async function bundleTests(groups) {
  fs.mkdirSync(path.join(PROJECT, '.tap'), { recursive: true })
  const outdir = fs.mkdtempSync(path.join(PROJECT, '.tap/bundles-'))
  process.on('exit', () => fs.rmSync(outdir, { recursive: true }))
  const names = groups.map((_, at) => `group-${at}`)
  await build({
    entryPoints: Object.fromEntries(names.map(name => [name, name])),
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    loader: { '.css': 'text' },
    sourcemap: true,
    sourcesContent: false,
    logLevel: 'warning',
    plugins: [pluginFor(groups)],
    // Bundled CommonJS packages call require().
    banner: {
      js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
    },
  })
  return names.map(name => path.join(outdir, `${name}.js`))
}
