import t from 'tap'
import { languageOf } from '../../daemon/repo/code/languages.js'
import { outlinedText, outlineOf } from '../../daemon/repo/code/outline.js'
import { outlineOfSource } from '../../daemon/repo/code/parser.js'
import { skeletonOf } from '../../daemon/repo/code/skeleton.js'

const filesWith = text => ({ read: async () => text }) as any

// `inner` stands only in bodies, and must go. `kept` is declared, and must stay.
const SOURCES = {
  'a.py':
    'class Cart:\n    def add(\n        self, item,\n    ) -> None:  # one\n        inner = 1\n\n        return inner\n\n    kept = 2\n',
  'short.py': 'def one(): return 1\nkept = 2\nasync def two():\n    """Doc."""\n    inner()\n',
  'a.ts':
    'export class Cart {\n  add(\n    item: Item,\n  ): Promise<void> {\n    inner()\n  }\n  kept = 2\n}\nconst go = () => {\n  inner()\n}\n',
  'options.ts': 'function go(options: {\n  kept: string\n}) {\n  inner()\n}\nconst style = make(\n  "a",\n  {\n    kept: 1,\n  },\n)\n',
  'mixin.js': 'class Cart extends mix(Base) {\n  kept() {\n    inner()\n  }\n}\n',
  'a.rs':
    'impl<T: Fn()> Cart<T> {\n    pub fn add(&self) -> Result<(), E>\n    where\n        T: Copy,\n    {\n        inner()\n    }\n    const kept: u8 = 2;\n}\n',
  'a.go': 'package a\n\nfunc (c *Cart) Add() (int, error) {\n\tinner()\n}\n\ntype Cart struct {\n\tkept int\n}\n',
  'A.java': 'record Cart(int id) {\n  void add() throws Failure {\n    inner();\n  }\n  static int kept = 2;\n}\n',
  'A.cs': 'class Cart\n{\n    void Add()\n    {\n        inner();\n    }\n    int kept = 2;\n}\n',
  'a.php': '<?php\nclass Cart {\n    function add() {\n        inner();\n    }\n    const kept = 2;\n}\n',
}

for (const [path, source] of Object.entries(SOURCES)) {
  t.test(`${path} loses its bodies and keeps its outline`, async t => {
    for (const text of [source, source.replaceAll('\n', '\r\n')]) {
      const extension = path.split('.')[1]
      const skeleton = skeletonOf(languageOf(extension), text)
      t.notMatch(await outlinedText(filesWith(text), path), 'inner')
      const whole = await outlineOfSource({ extension, text })
      t.ok(whole.declarations.some(({ name }) => name === 'kept'))
      t.strictSame(await outlineOfSource({ extension, ...skeleton }), whole)
    }
  })
}

const MISLEADING = {
  'a string that goes on in the first column': ['a.py', 'def one():\n    text = """\nflush left\n    """\nkept = 2\n'],
  'a comment in the first column': ['a.py', 'class C:\n    def run(self):\n        a = 1\n# print(a)\n        b = 5\n    kept = 2\n'],
  'a bracket that closes in the first column': ['a.py', 'class C:\n    def run(self):\n        a = [\n1]\n        b = 5\n    kept = 2\n'],
  'a constructor on its own line': ['A.kt', 'class Cart\n@Inject\nconstructor(\n    val api: Api,\n) {\n    val kept = 2\n}\n'],
  'a function in a docstring': ['a.py', '"""\n    def sample():\n        pass\n"""\nkept = 2\n'],
  'a template that looks like the end': ['a.ts', 'function one() {\n  return `\n}\n`\n}\nconst kept = 2\n'],
  'a type that looks like a body': ['a.ts', 'type Make = () => {\n  kept: string\n}\n'],
  'tabs among spaces': ['a.php', '<?php\nclass A {\n\tfunction one() {\n    }\n    function kept() {\n\t}\n}\n'],
}

for (const [name, [path, text]] of Object.entries(MISLEADING)) {
  t.test(`the outline survives ${name}`, async t => {
    const outline = await outlineOf(filesWith(text), path)
    t.strictSame(outline, await outlineOfSource({ extension: path.split('.')[1], text }))
    t.ok(outline.declarations.some(one => one.name === 'kept'))
  })
}

t.test('broken syntax costs the outline only outside the bodies', async t => {
  t.match(await outlineOf(filesWith('function kept() {\n  let = = 1\n}\n'), 'a.ts'), { declarations: [{ name: 'kept' }] })
  t.equal(await outlineOf(filesWith('function one() {\n  inner()\n}\nlet = = 1\n'), 'a.ts'), undefined)
})
