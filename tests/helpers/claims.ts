import { resolvePaths } from '../../config/paths.js'
import { Host } from '../../daemon/api/host.js'
import { sandbox } from './sandbox.js'

/** Runs the verifier in this process, with no state but the sandbox's. */
export function workspaceOf(repo, now?: () => Date) {
  return new Host(resolvePaths(repo.env), now).workspace(repo.root)
}

/** `CLAUDE.md:3 CONTRADICTED src/a.ts -> src/b.ts @1`, where `@1` is the index of the first commit cited. */
function describe(claim, commits) {
  const cited = claim.evidence.find(one => one.commit)?.commit
  return [
    `${claim.file}:${claim.line} ${claim.suspect ? 'SUSPECT' : claim.verdict} ${claim.anchor}`,
    claim.correction && `-> ${claim.correction.replacement}`,
    claim.candidates && `-> ${claim.candidates.join(' | ')} ?`,
    claim.verdict === 'CONTRADICTED' && cited && `@${commits.indexOf(cited)}`,
  ]
    .filter(Boolean)
    .join(' ')
}

/**
 * One test per row of `{ name: { commits, dirty?, claims } }`. `claims` is every claim of the given types, so one more fails it.
 */
export function claimTable(t, types, table) {
  for (const [name, { commits, dirty = {}, claims }] of Object.entries<any>(table)) {
    t.test(name, async t => {
      const { repo } = sandbox(t)
      const shas = commits.map(files => repo.commit(files))
      repo.write(dirty)
      const verification = await (await workspaceOf(repo)).verify()
      t.strictSame(
        verification.claims.filter(claim => types.includes(claim.type)).map(claim => describe(claim, shas)),
        claims,
      )
    })
  }
}

/**
 * One test per row of `{ name: { text, files, change, claims } }`: CLAUDE.md is committed with `files`, and then `change` is.
 * `claims` is every claim of the given kinds, and every other claim that is accused. Each is `LINE VERDICT anchor -> replacement`.
 */
export function kindTable(t, kinds, table) {
  for (const [name, { text, files, change, claims }] of Object.entries<any>(table)) {
    t.test(name, async t => {
      const { repo } = sandbox(t)
      const shas = [repo.commit({ 'CLAUDE.md': `${[text].flat().join('\n')}\n`, ...files }), repo.commit(change)]
      const found = (await (await workspaceOf(repo)).verify()).claims
        .filter(claim => kinds.includes(claim.kind) || claim.verdict === 'CONTRADICTED' || claim.suspect)
        .map(claim => describe(claim, shas).replace(/^CLAUDE.md:| @1$/g, ''))
      t.strictSame(found, claims)
    })
  }
}
