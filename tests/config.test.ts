import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import * as z from 'zod/mini'
import { DEFAULT_CONFIG } from '../config/defaults.js'
import { loadConfig } from '../config/load.js'
import { resolvePaths } from '../config/paths.js'
import { configSchema } from '../config/schema.js'
import { linkTo, PROJECT, sandbox, writeTree } from './helpers/sandbox.js'

t.test('the published JSON Schema is that of the validator', async t => {
  const file = path.join(PROJECT, 'config/memd.schema.json')
  const schema = `${JSON.stringify({ title: 'memd configuration', ...z.toJSONSchema(configSchema, { target: 'draft-7' }) }, null, 2)}\n`
  if (t.writeSnapshot) fs.writeFileSync(file, schema)
  t.equal(fs.readFileSync(file, 'utf8'), schema)
})

t.test("the repository's settings go over the user's, except where memd writes and when", async t => {
  const { repo, env } = sandbox(t)
  writeTree(env.MEMD_HOME, { 'config.json': '{ "ignore": ["a"], "stamps": false, "rollupTime": "04:00", /* mine */ }' })
  repo.write({
    '.memd.json': JSON.stringify({ ignore: ['b'], stamps: 'corrected', cachePath: '/etc/x', halfLives: { PATH: 'soon' }, fence: false }),
  })
  t.strictSame(await loadConfig(resolvePaths(env), repo.root), {
    config: { ...DEFAULT_CONFIG, ignore: ['a', 'b'], stamps: 'corrected', rollupTime: '04:00' },
    problems: [
      { file: '.memd.json', message: '"cachePath" is allowed only in the user\'s config.json; ignored' },
      { file: '.memd.json', message: '"halfLives.PATH": expected number; ignored' },
      { file: '.memd.json', message: 'unknown key "fence"; ignored' },
    ],
  })
})

t.test('a file that cannot be used is named with the cause', async t => {
  for (const [content, cause] of [
    ['{\n"ignore": [', 'invalid JSON at line 2: close bracket expected'],
    ['[]', 'not a JSON object'],
    [linkTo('elsewhere.json'), 'not a regular file'],
  ]) {
    const { repo, env } = sandbox(t)
    repo.write({ '.memd.json': content, 'elsewhere.json': '{}' })
    t.strictSame(await loadConfig(resolvePaths(env), repo.root), {
      config: DEFAULT_CONFIG,
      problems: [{ file: '.memd.json', message: `${cause as string}; its settings are not used` }],
    })
  }
})

t.test('state follows XDG, and MEMD_HOME moves all of it', async t => {
  t.match(resolvePaths({ HOME: '/h', XDG_STATE_HOME: '/s' }), { userConfig: '/h/.config/memd/config.json', stateDir: '/s/memd' })
  t.match(resolvePaths({ HOME: '/h', XDG_STATE_HOME: '/s', MEMD_HOME: '/m' }), { userConfig: '/m/config.json', stateDir: '/m' })
})
