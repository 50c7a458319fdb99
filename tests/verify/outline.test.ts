import t from 'tap'
import { outlineOf } from '../../daemon/repo/code/outline.js'

const outline = (path, text) => outlineOf({ read: async () => text } as any, path)

/** `Owner.name(a, b?, c...)`, `Type: Base`, `NAME = 1`, `Set {}`, `List = a|b`. */
function describe({ name, owner, kind, bases, parameters, value, strings, isSet }: any) {
  return [
    owner ? `${owner}.${name}` : name,
    kind === 'function' ? `(${parameters?.map(one => one.name + (one.isRest ? '...' : one.isOptional ? '?' : '')).join(', ') ?? ''})` : '',
    isSet ? ' {}' : '',
    bases?.length ? `: ${bases.join(' ')}` : '',
    value === undefined && !strings ? '' : ` = ${value ?? strings.join('|')}`,
  ].join('')
}

const SOURCES = {
  'a.ts': [
    `import { clock } from './clock'
    // function commentedOut() {}
    export const LIMIT: number = 25 as const
    export type Mood = 'calm' | 'cross'
    export enum Size { Small, Large = 'l' }
    export const defaults = { retries: 3, nested: { deep: true }, clock }
    export const shout = (text: string, times = 1) => { const inner = 1 }
    export class Kiln extends Oven<Clay> implements Hot { heat = 900; fire(pot: Pot, glaze?: string, ...rest: Pot[]) {} }
    interface Hot extends Warm { degrees: number; cool(): void }`,
    'LIMIT = 25',
    'Mood = calm|cross',
    'Size {}',
    'Size.Small',
    'Size.Large = l',
    'defaults {}',
    'defaults.retries = 3',
    'defaults.nested {}',
    'nested.deep = true',
    'defaults.clock',
    'shout(text, times?)',
    'Kiln: Oven Hot',
    'Kiln.heat = 900',
    'Kiln.fire(pot, glaze?, rest...)',
    'Hot: Warm',
    'Hot.degrees',
    'Hot.cool()',
  ],
  'a.jsx': [
    `const MOODS = ['calm', 'cross']\nclass Kiln extends Oven { heat = 900; fire(pot, glaze = 1) { return <p /> } }`,
    'MOODS = calm|cross',
    'Kiln: Oven',
    'Kiln.heat = 900',
    'Kiln.fire(pot, glaze?)',
  ],
  'a.py': [
    `LIMIT: int = 25\nMood = Literal["calm", "cross"]\nclass Size(str, Enum):\n    SMALL = "s"\nclass Kiln(base.Oven, metaclass=Meta):\n    """def told(): pass"""\n    @property\n    def fire(self, pot: Pot, glaze=None, *, hot: bool = True, **rest):\n        inner = 1\n`,
    'LIMIT = 25',
    'Mood = calm|cross',
    'Size {}: str Enum',
    'Size.SMALL = s',
    'Kiln: Oven',
    'Kiln.fire(pot, glaze?, hot?, rest...)',
  ],
  'a.go': [
    `package a\nconst Limit = 25\nvar Moods = []string{"calm", "cross"}\ntype Kiln struct {\n\t*base.Oven\n\tHeat int\n}\nfunc (k *Kiln) Fire(pot, lid Pot, rest ...Pot) {}\ntype Hot interface {\n\tWarm\n\tCool()\n}\n`,
    'Limit = 25',
    'Moods = calm|cross',
    'Kiln: Oven',
    'Kiln.Heat',
    'Kiln.Fire(pot, lid, rest...)',
    'Hot: Warm',
    'Hot.Cool()',
  ],
  'a.rs': [
    `const LIMIT: usize = 25;\nenum Size { Small, Large(u8) }\nstruct Kiln<T> { heat: T }\nimpl<T> Hot for Kiln<T> { fn fire(&mut self, pot: Pot) {} }`,
    'LIMIT = 25',
    'Size {}',
    'Size.Small',
    'Size.Large',
    'Kiln',
    'Kiln.heat',
    'Kiln: Hot',
    'Kiln.fire(pot)',
  ],
  'A.java': [
    `class Kiln extends Oven<Clay> implements Hot { static final long LIMIT = 25L; void fire(Pot pot, Pot... rest) { int inner = 1; } }\nenum Size { SMALL, LARGE }`,
    'Kiln: Oven Hot',
    'Kiln.LIMIT = 25',
    'Kiln.fire(pot, rest...)',
    'Size {}',
    'Size.SMALL',
    'Size.LARGE',
  ],
  'A.kt': [
    `const val LIMIT = 25\nclass Kiln(val heat: Int) : Oven(), Hot {\n  fun fire(pot: Pot, glaze: Int = 1, vararg rest: Pot) {}\n}\nenum class Size { SMALL, LARGE }\n`,
    'LIMIT = 25',
    'Kiln: Oven Hot',
    'Kiln.heat',
    'Kiln.fire(pot, glaze?, rest...)',
    'Size {}',
    'Size.SMALL',
    'Size.LARGE',
  ],
  'A.cs': [
    `namespace Shop;\nclass Kiln : Oven<Clay>, IHot { const int Limit = 25; public int Heat { get; set; } = 900; void Fire(Pot pot, int glaze = 1) {} }\nenum Size { Small, Large }`,
    'Kiln: Oven IHot',
    'Kiln.Limit = 25',
    'Kiln.Heat = 900',
    'Kiln.Fire(pot, glaze?)',
    'Size {}',
    'Size.Small',
    'Size.Large',
  ],
  'a.rb': [
    `class Shop::Kiln < Oven\n  include Hot\n  LIMIT = 25\n  MOODS = %w[calm cross]\n  def self.fire!(pot, glaze = 1, hot:, *rest)\n  end\nend\n`,
    'Shop.Kiln: Oven Hot',
    'Kiln.LIMIT = 25',
    'Kiln.MOODS = calm|cross',
    'Kiln.fire!(pot, glaze?, hot, rest...)',
  ],
  'a.php': [
    `<?php\nclass Kiln extends \\Base\\Oven implements Hot { use Glazes; const LIMIT = 25; public $heat = 900; function fire(Pot $pot, $glaze = 1) {} }\nenum Size { case Small; }`,
    'Kiln: Oven Hot Glazes',
    'Kiln.LIMIT = 25',
    'Kiln.heat = 900',
    'Kiln.fire(pot, glaze?)',
    'Size {}',
    'Size.Small',
  ],
  'a.cpp': [
    `#define LIMIT 25\nclass Kiln : public Oven { int heat = 900; Pot *fire(Pot &pot, int glaze = 1); };\nvoid Kiln::cool(int by) { int inner = 1; }\nenum Size { Small };`,
    'LIMIT = 25',
    'Kiln: Oven',
    'Kiln.heat = 900',
    'Kiln.fire(pot, glaze?)',
    'Kiln.cool(by)',
    'Size {}',
    'Size.Small',
  ],
}

for (const [path, [text, ...declared]] of Object.entries(SOURCES))
  t.test(`what ${path} declares`, async t => t.strictSame((await outline(path, text))?.declarations.map(describe), declared))

t.test('imports and re-exports', async t => {
  t.strictSame((await outline('a.py', 'from kiln import fire as burn\n'))?.imported, ['from', 'kiln', 'import', 'fire', 'as', 'burn'])
  t.strictSame((await outline('a.ts', "export * from './kiln'\nexport { fire } from './oven'\n"))?.imported, ['*', 'fire'])
})

t.test('source that cannot be read has no outline', async t => {
  t.equal(await outline('a.ts', 'class Kiln { fire( {'), undefined, 'it does not parse')
  t.equal(await outline('a.ts', 'export const a = 1\n'.repeat(30_000)), undefined, 'it is too large')
  t.equal(await outline('a.ex', 'def fire, do: 1'), undefined, 'it is in another language')
})
