import type { MemoryFile } from '../model/source.js'
import { fixtureFolder, roleOf } from '../repo/role.js'
import type { Files } from '../repo/types.js'
import { childOf, foldersUpFrom, nameOf } from '../support/repo-path.js'

/* What a file's place alone says of whether it describes this project as it is. Its claims are weighed in `verify/document-role.ts`. */

const MANIFEST =
  /^_?(package\.json|deno\.jsonc?|pyproject\.toml|setup\.py|Cargo\.toml|go\.mod|Gemfile|pom\.xml|build\.gradle(\.kts)?|composer\.json)(\.\w+)?$/

const RECORD_FOLDER =
  /\/(?:plans?|prps?|prds?|specs?|epics?|issues?|tasks?|tickets?|todos?|reports?|reviews?|audits?|research|investigations?|sessions?|handoffs?|logs?|history|retros?|completed|done|archived?|tmp|scratch)\//i
const LOADED_FOLDER = /^(?:rules|skills|agents|commands|output-styles|agent-memory(?:-local)?)\//
const NOTES_FOLDER = /(?:^|\/)(?:memory-bank|\.serena\/memories)\/(.*)/
/** Notes lie side by side, so their names tell the logs from the descriptions. */
const RECORD_NAME =
  /(?:^|[/_-])(?:progress|active[_-]?context|decisions?|logs?|changelog|history|journal|sessions?|checkpoints?|handoffs?|plans?|roadmap|backlog|todos?|tasks|status|reports?|reflections?|creative|investigations?|completed?|done|fix(?:es|ed)?|(?:phase|sprint)[_-]?\d+|(?:implementation|work)[_-]summary)(?=[/_.-])/
/** The plan for one piece of work, kept among the prompts. A bare `plan.prompt.md` is a command that makes such plans. */
const SAVED_PLAN = /(?:^|\/)\.github\/prompts\/(?:plan-[^/]+|[^/]+-plan)\.prompt\.md$/
const DATED = /\d{4}[_-]?\d\d[_-]?\d\d|(?:issue|pr)[-_]?\d+/i

/** Plans, reports and notes of a day pile up in `.claude/` and in archives. No agent loads them unasked, and they speak of the code as it was then. */
export function isWorkRecord({ path, importedBy }: MemoryFile): boolean {
  if (/^(?:docs?\/)?[._]?(?:archived?|attic)\/[^/]+\//.test(path)) return importedBy.length === 0
  if (SAVED_PLAN.test(path)) return importedBy.length === 0
  const note = NOTES_FOLDER.exec(path)?.[1]
    ?.replace(/(?<=[a-z])[A-Z]/g, '-$&')
    .toLowerCase()
  // Instructions import a progress log to show what was done, so it is a record even then.
  if (note !== undefined) return RECORD_FOLDER.test(`/${note}`) || RECORD_NAME.test(note) || DATED.test(note)
  const inside = /(?:^|\/)\.claude\/(.*)/.exec(path)?.[1]
  if (inside === undefined || LOADED_FOLDER.test(inside) || importedBy.length > 0) return false
  return RECORD_FOLDER.test(`/${inside}`) || DATED.test(inside)
}

/** Skills keep their templates in `assets/`. */
function mayBeFixture(name: string): boolean {
  return name === 'assets' || fixtureFolder(name) !== undefined
}

/** What `foreignness` judges: the file's scope, or its own place if it is a template, fixture or example that comes with a skill. */
export function placeOfSubject({ path, scope }: Pick<MemoryFile, 'path' | 'scope'>): string {
  const stem = path.replace(/\.\w+$/, '')
  const inSkill = /(?:^|\/)skills\/[^/]+\/(.+)/.exec(stem)?.[1]
  return inSkill && (inSkill.split('/').some(mayBeFixture) || roleOf(inSkill) === 'example') ? stem : scope
}

/** Whether a memory file in this folder is a fixture, or a template for other projects. */
export function foreignness(files: Files, scope: string): MemoryFile['foreign'] {
  const folders = foldersUpFrom(scope)
  const sample = folders.findLastIndex(folder => mayBeFixture(nameOf(folder)))
  // Tests of a generator leave whole projects behind.
  if (sample < 0)
    return roleOf(scope) === 'test' || (roleOf(scope) === 'example' && /(?:^|\/)skills\//.test(scope)) ? 'possible' : undefined
  // `fixtures/` or `packages/template-engine` may well be a package of this project; `fixtures/shop` and `template/` are not.
  const isWhole = /^(template|starter|boilerplate|skeleton)$|\{\{/i.test(nameOf(folders[sample] ?? ''))
  const hasManifest = (folder: string): boolean =>
    files.list(folder).some(name => MANIFEST.test(name) && files.kind(childOf(folder, name)) !== 'dir')
  return folders.slice(0, isWhole ? sample + 1 : sample).some(hasManifest) ? 'certain' : 'possible'
}
