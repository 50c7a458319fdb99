import t from 'tap'
import { claimTable } from '../helpers/claims.js'
import { movedFrom } from '../helpers/sandbox.js'

const code = name => `export function ${name}(order) {\n  return order.lines.length\n}\n`
const fence = (language, ...lines) => `\`\`\`${language}\n${lines.join('\n')}\n\`\`\`\n`
const shop = { 'lib/tax.js': code('vatRate'), 'lib/cart.js': code('countLines') }
const moveTax = { 'money/tax.js': movedFrom('lib/tax.js') }
const renameVat = { 'lib/tax.js': code('taxRate') }
const after = (change, text, ...claims) => ({
  commits: [{ ...shop, 'AGENTS.md': text }, change],
  claims: claims.map(claim => `AGENTS.md:${claim}`),
})
const TAX = 'CONTRADICTED lib/tax.js -> money/tax.js @1'
const VAT = 'CONTRADICTED vatRate -> taxRate @1'

t.test('a moved file is found wherever it is named', async t =>
  claimTable(t, ['PATH'], {
    'in a heading': after(moveTax, '## Rates (lib/tax.js)\n', `1 ${TAX}`),
    'in a ban': after(moveTax, 'Never import `lib/tax.js` from a view.\n', `1 ${TAX}`),
    'between tags': after(moveTax, '<rules>\n1. Read `lib/tax.js`.\n</rules>\n', `2 ${TAX}`),
    'on the line of a tag': after(moveTax, '<summary>About lib/tax.js</summary>\n', `1 ${TAX}`),
    'in frontmatter': after(moveTax, '---\ndescription: Changes to lib/tax.js\n---\n', `2 ${TAX}`),
    'between Japanese words': after(moveTax, '税率はlib/tax.jsにある。\n', `1 ${TAX}`),
    'in guillemets': after(moveTax, 'Voir «lib/tax.js».\n', `1 ${TAX}`),
    'as an argument of git': after(moveTax, fence('sh', 'git diff lib/tax.js'), `2 ${TAX}`),
    'in an import that climbs': after(
      moveTax,
      fence('js', "import '../../lib/tax.js'"),
      '2 CONTRADICTED ../../lib/tax.js -> ../../money/tax.js @1',
    ),
    'in an import without its ending': after(moveTax, fence('js', "import './lib/tax'"), '2 CONTRADICTED ./lib/tax -> ./money/tax @1'),
    'but not in a comment': after(moveTax, '<!-- lib/tax.js -->\n'),
    'nor in an address': after(moveTax, 'See [lib/tax.js](https://example.com/other/lib/tax.js).\n'),
    'nor where sample code makes one up': after(moveTax, fence('js', "import './lib/discount.js'")),
  }),
)

t.test('so is a renamed function', async t =>
  claimTable(t, ['SYMBOL'], {
    'in plain text': after(renameVat, 'Ask vatRate for the rate.\n', `1 ${VAT}`),
    'as an argument': after(renameVat, 'Write `cache(vatRate)`.\n', '1 UNVERIFIABLE cache', `1 ${VAT}`),
    'in sample code and its comment': after(renameVat, fence('js', '// vatRate is cached', 'vatRate(order)'), `2 ${VAT}`, `3 ${VAT}`),
    'beside another of the same shape': {
      commits: [
        { 'AGENTS.md': '`netPrice` and `grossPrice`\n', 'p.js': code('netPrice') + code('grossPrice') },
        { 'p.js': code('priceBeforeTax') + code('priceAfterTax') },
      ],
      claims: ['AGENTS.md:1 CONTRADICTED netPrice -> priceBeforeTax @1', 'AGENTS.md:1 CONTRADICTED grossPrice -> priceAfterTax @1'],
    },
    "a library's name in sample code is no claim": {
      commits: [{ 'AGENTS.md': fence('js', 'useEffect(load)'), 'a.js': 'useEffect(start)\n' }, { 'a.js': 'start()\n' }],
      claims: [],
    },
    'nor is a local variable': {
      commits: [{ 'AGENTS.md': fence('js', 'print(lineTotal)'), 'a.js': 'function f() {\n  const lineTotal = 1\n}\n' }, { 'a.js': '' }],
      claims: [],
    },
    'a deleted one there is a suspect': after({ 'lib/tax.js': null }, fence('js', 'vatRate(order)'), '2 SUSPECT vatRate'),
    'but not in a diagram': after({ 'lib/tax.js': null }, fence('', 'cart -> vatRate'), '2 CONTRADICTED vatRate @1'),
    'no claim is what the sample declares for itself': after({ 'lib/tax.js': null }, fence('js', 'function vatRate() {}')),
    'an invented member of a real family is a suspect': {
      commits: [{ 'AGENTS.md': 'Use `readCart`, `readOrder` or `readInvoice`.\n', 'a.js': code('readCart') + code('readOrder') }],
      claims: ['AGENTS.md:1 CONFIRMED readCart', 'AGENTS.md:1 CONFIRMED readOrder', 'AGENTS.md:1 SUSPECT readInvoice'],
    },
    "a vendored library's declaration is not the project's": {
      commits: [
        { 'AGENTS.md': 'Use `tempDir()`.\n', 'vendor/fs/a.js': code('tempDir'), 'tests/a.test.js': 'tempDir()\n' },
        { vendor: null },
      ],
      claims: ['AGENTS.md:1 CONFIRMED tempDir()'],
    },
    'a test does not keep it alive': {
      commits: [
        { ...shop, 'AGENTS.md': 'Call `vatRate()`.\n', 'tests/gone.test.js': "assertMissing('vatRate')\n" },
        { 'lib/tax.js': null },
      ],
      claims: ['AGENTS.md:1 CONTRADICTED vatRate() @1'],
    },
    'nor does a docstring of several lines': {
      commits: [
        { 'AGENTS.md': 'Call `vat_rate()`.\n', 'tax.py': 'def vat_rate():\n    pass\n' },
        { 'tax.py': 'class Rates:\n    """All rates.\n\n    Took over from vat_rate.\n    """\n' },
      ],
      claims: ['AGENTS.md:1 CONTRADICTED vat_rate() @1'],
    },
  }),
)

t.test('each statement is dated by itself', async t => {
  const first = 'Rates are in `lib/tax.js`.\n'
  const later = (text, ...claims) => ({
    commits: [{ ...shop, 'AGENTS.md': first }, moveTax, { 'AGENTS.md': text }],
    claims: claims.map(claim => `AGENTS.md:${claim}`),
  })
  const DOUBT = 'SUSPECT lib/tax.js -> money/tax.js'
  claimTable(t, ['PATH'], {
    'reworded, it is still the old one': later('Look up every rate in\n`lib/tax.js`.\n', `2 ${TAX}`),
    'a second one is new': later(`${first}\nBug reports mention \`lib/tax.js\`.\n`, `1 ${TAX}`, `3 ${DOUBT}`),
    'one that names the successor knows of the move': later('`money/tax.js` (see `lib/tax.js`)\n', '1 CONFIRMED money/tax.js'),
    'new words in another language may look back': later('Früher standen Sätze unter `lib/tax.js`.\n', `1 ${DOUBT}`),
    'it keeps its date in another file': {
      commits: [{ ...shop, 'CLAUDE.md': first }, moveTax, { 'CLAUDE.md': null, 'AGENTS.md': `# Shop\n${first}` }],
      claims: [`AGENTS.md:2 ${TAX}`],
    },
  })
})

t.test('a whole part that one commit took away', async t => {
  const tools = { 'kit/a.js': code('packOrder'), 'kit/b.js': code('shipOrder'), 'kit/c.js': code('billOrder'), 'main.js': '' }
  const text = '## Tools\n- `packOrder`\n- `shipOrder`\n## Billing\n- `billOrder`\n'
  claimTable(t, ['SYMBOL'], {
    'is one suspect for each section if its author edited the text': {
      commits: [
        { ...tools, 'AGENTS.md': text },
        { kit: null, 'AGENTS.md': `${text}\nThe kit has its own repository.\n` },
      ],
      claims: ['AGENTS.md:2 SUSPECT packOrder', 'AGENTS.md:3 UNVERIFIABLE shipOrder', 'AGENTS.md:5 SUSPECT billOrder'],
    },
    'and contradicts each name if not': {
      commits: [{ ...tools, 'AGENTS.md': text }, { kit: null }],
      claims: ['AGENTS.md:2 CONTRADICTED packOrder @1', 'AGENTS.md:3 CONTRADICTED shipOrder @1', 'AGENTS.md:5 CONTRADICTED billOrder @1'],
    },
  })
})

t.test('what the repository explains', async t =>
  claimTable(t, ['PATH', 'SCRIPT', 'DEP'], {
    'the file says where its paths now start': {
      commits: [
        { ...shop, 'AGENTS.md': 'See `lib/tax.js`.\n' },
        { 'web/lib': movedFrom('lib'), 'AGENTS.md': '# A\nAll is below `web/`.\n# B\nSee `lib/tax.js`.\n' },
      ],
      claims: ['AGENTS.md:2 CONFIRMED web/', 'AGENTS.md:4 CONFIRMED lib/tax.js'],
    },
    'the text shows the target that it then runs': {
      commits: [{ Makefile: 'all:\n\ttrue\n', 'AGENTS.md': `${fence('make', 'bench:', '\thyperfine app')}Then run \`make bench\`.\n` }],
      claims: ['AGENTS.md:5 UNVERIFIABLE make bench'],
    },
    'a fence offers two managers': {
      commits: [{ 'package.json': '{}', 'pnpm-lock.yaml': '', 'AGENTS.md': fence('sh', 'pnpm install', 'yarn install') }],
      claims: ['AGENTS.md:2 CONFIRMED pnpm install'],
    },
    'lines that each enter their own folder': {
      commits: [{ ...shop, 'web/a.js': '', 'AGENTS.md': fence('sh', 'cd lib && node tax.js', 'cd web && node a.js') }],
      claims: ['AGENTS.md:2 CONFIRMED lib', 'AGENTS.md:2 CONFIRMED tax.js', 'AGENTS.md:3 CONFIRMED web', 'AGENTS.md:3 CONFIRMED a.js'],
    },
    'accents that are composed in another way': {
      commits: [{ 'docs/re\u0301sume\u0301.md': '# A\n', 'AGENTS.md': 'Read `docs/r\u00e9sum\u00e9.md`.\n' }],
      claims: ['AGENTS.md:1 CONFIRMED docs/r\u00e9sum\u00e9.md'],
    },
    'a Python tool that was given up': {
      commits: [
        { 'pyproject.toml': '[project]\nname = "a"\n', 'poetry.lock': '', 'AGENTS.md': 'Run `poetry run python`.\n' },
        { 'poetry.lock': null, 'uv.lock': '' },
      ],
      claims: ['AGENTS.md:1 CONTRADICTED poetry run -> uv run @1'],
    },
  }),
)
