import t from 'tap'
import * as CUES from '../../daemon/markdown/cues.js'

t.test('every cue matches its example', async t => {
  for (const [group, cues] of Object.entries(CUES))
    for (const [name, { example, pattern }] of Object.entries<CUES.Cue>(cues)) t.ok(example.search(pattern) >= 0, `${group}.${name}`)
})
