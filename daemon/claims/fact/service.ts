import { direct } from '../../model/evidence.js'
import { isForeign } from '../../repo/role.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { nameOf } from '../../support/repo-path.js'
import { type Facts, factsOf, unsettled, upheld } from '../facts.js'
import { lost } from '../loss.js'
import type { CheckInput } from '../types.js'

interface Service {
  name: string
  role: 'hosting' | 'CI'
  /** Files and folders that give it away. */
  signs: string[]
}

const services = (role: Service['role'], table: Record<string, string>): Service[] =>
  Object.entries(table).map(([name, signs]) => ({ name, role, signs: signs.split(' ') }))

const SERVICES = [
  ...services('hosting', {
    Vercel: 'vercel.json',
    Netlify: 'netlify.toml',
    'Fly.io': 'fly.toml',
    Heroku: 'Procfile heroku.yml',
    Render: 'render.yaml',
    Railway: 'railway.json railway.toml',
    Cloudflare: 'wrangler.toml wrangler.json wrangler.jsonc',
    Firebase: 'firebase.json',
  }),
  ...services('CI', {
    'GitHub Actions': '.github/workflows',
    'GitLab CI': '.gitlab-ci.yml',
    CircleCI: '.circleci/config.yml',
    'Travis CI': '.travis.yml',
    Jenkins: 'Jenkinsfile',
    Buildkite: '.buildkite',
    'Azure Pipelines': 'azure-pipelines.yml',
  }),
]

const firstWord = (name: string): string | undefined => name.toLowerCase().split(/[ .]/)[0]

function signsOf({ signs }: Service, named: (name: string) => string[]): string[] {
  return signs.flatMap(sign => named(nameOf(sign)).filter(path => `/${path}`.endsWith(`/${sign}`) && !isForeign(path)))
}

/** A service needs no file in the repository, so only a move from its file to a rival's disproves it. */
export async function checkService(input: CheckInput<unknown>, snapshot: Snapshot): Promise<Facts | undefined> {
  const { anchor } = input
  const service = SERVICES.find(({ name }) => firstWord(name) === firstWord(anchor))
  if (!service || /^git(hub|lab)( pages)?$/i.test(anchor)) return undefined
  const present = (one: Service, files: Files = snapshot): string | undefined => signsOf(one, name => files.named(name))[0]
  const sign = present(service)
  if (sign) return upheld(`${sign} configures ${service.name}`, [sign])

  const history = await snapshot.history()
  const former = signsOf(service, name => history.everNamed(name))
  const commit = await history.whenBroken(former, async files => present(service, files) !== undefined)
  if (commit === undefined) return unsettled(`no file shows ${service.name}, which may be set up outside the repository`)
  const file = present(service, history.at(commit - 1))
  const removal = await history.cite(commit, `removed ${file}`, file)
  const then = history.at(await input.writtenAt())
  const rivals = SERVICES.filter(one => one.role === service.role && present(one) && !present(one, then))
  const [rival] = rivals
  if (!rival) return factsOf('partial', removal)
  const correction = rivals.length === 1 ? { replacement: rival.name, proven: false } : undefined
  const evidence = [removal, direct(`${present(rival)} configures ${rival.name}`)]
  return { ...(await lost(input, snapshot, { commit, evidence, successor: rival.name })), correction }
}
