import t from 'tap'
import * as CUES from '../../daemon/markdown/cues.js'
import { parseDocument } from '../../daemon/markdown/document.js'
import { sentencesOf } from '../../daemon/markdown/sentences.js'
import { modalityOf } from '../../daemon/markdown/wording.js'

t.test('every cue matches its example', async t => {
  for (const [group, cues] of Object.entries(CUES))
    for (const [name, { example, pattern }] of Object.entries<CUES.Cue>(cues)) t.ok(example.search(pattern) >= 0, `${group}.${name}`)
})

/** What each text says of its `x`. */
const READINGS = {
  'requires-present': [
    'The app stores sessions in `x`.',
    'Errors are logged in `x`.',
    'The router is built in `x`.',
    'Clients are created in `x`.',
    'The factory creates clients in `x`.',
    'Add new routes to `x`.',
    'Write tests in `x`.',
    'When `x` changes, run the tests.',
    'If `x` changes, run the tests.',
    'Deleted users: `x`',
    '## Deleted users\n- `x`',
    '## Message history\n- `x`',
    'Upstream errors are mapped in `x`.',
    'In the current repository, run `x`.',
    'All requests go over `x`.',
    'Never write secrets to `x`.',
    'The default format lives in `x`.',
    'The examples live in `x`.',
    'Types are generated from `x`.',
    'The name is derived from `x`.',
    '`x` no longer inherits the environment.',
    'Files listed in `x` are removed from the cache.',
    '`x` → `y`',
    'It imports `x`, `y`, etc.',
  ],
  'requires-absent': ['Never commit `x`.', 'Do not reintroduce `x`.', '`x` must not be committed.'],
  past: [
    'We removed `x`.',
    'Removed files: `x`',
    '## Removed modules\n- `x`',
    'The old `x` is slow.',
    'It used to live in `x`.',
    'It moved here from `x`.',
    '`x` was renamed to `y`.',
    '`x` is gone.',
    '`x` no longer exists.',
    'There is no `x`.',
  ],
  avoided: [
    'Use `y` instead of `x`.',
    'Ask for the loop instead of passing `x`.',
    'Prefer `y` over `x`.',
    'Never import from `x`.',
    '`x` is deprecated.',
  ],
  generated: [
    'The build writes `x`.',
    'Reports are written to `x`.',
    'Types are generated in `x`.',
    'The bundle is built into `x`.',
    '`x` is gitignored.',
  ],
  template: ['Create `x` first.', 'Add a new file named `x`.', 'If `x` exists, read it.', 'Read `x` if it exists.'],
  external: [
    'See `x` in the docs repo.',
    'In the upstream repo, edit `x`.',
    "Honour upstream's `x`.",
    "Look for `x` in the user's project.",
  ],
  example: ['Name it after its job, e.g. `x`.', 'Keep them small, like `x`.', 'Example: `x`', '## Examples\n- `x`'],
}

t.test('what a sentence says of its anchor', async t => {
  for (const [modality, texts] of Object.entries(READINGS)) {
    for (const text of texts) {
      const sentence = sentencesOf(parseDocument(text)).find(one => one.text.includes('`x`'))!
      t.equal(
        modalityOf(
          sentence.inlines.find(({ value }) => value === 'x')!,
          sentence.block,
          sentence,
        ),
        modality,
        text,
      )
    }
  }
})
