import { type Options, wordSet } from './arguments.js'

/** The command line of a package manager for Node. */
export interface Manager {
  options: Options
  /** Without `run`, these names are its own commands, whatever scripts there are. */
  builtIns: Set<string>
  /** Commands that run only where no script has their name. */
  yielding?: {
    /** The first version in which that may be so. */
    since: string
    /** Older versions lack these. */
    added: Set<string>
    /** In older versions these win over a script. */
    existing?: Set<string>
  }
  /** Scripts that it supplies to a package that lacks them. */
  defaults: Set<string>
}

const SHARED = 'add audit create exec help i info init install link list outdated publish remove rm unlink update upgrade why'
const REGISTRY = 'access bin cache config login logout ls owner pack search set team version'

const npm: Manager = {
  options: {
    switches: `-s --silent -q --quiet -d --verbose -f --force -y --yes -h --help --version --audit --fund --color --json --progress --offline
      --prefer-offline --prefer-online --production --dry-run --ignore-scripts --foreground-scripts --legacy-peer-deps --timing
      --include-workspace-root --update-notifier`,
    valued:
      '--loglevel --registry --omit --include --script-shell --node-options --cache --userconfig --globalconfig --logs-dir --tag --otp',
    folder: '-C --prefix',
    packages: '-w --workspace',
    everyPackage: '-ws --ws --workspaces',
    noTask: '-g --global --location --if-present',
  },
  builtIns:
    wordSet(`${SHARED} ${REGISTRY} add-user adduser approve-scripts author bugs c ci cit clean-install clean-install-test completion ddp
    dedupe deny-scripts deprecate diff dist-tag dist-tags docs doctor edit explain explore find find-dupes fund get help-search home hook ic in
    install-ci-test install-clean install-scripts install-test issues it la ll ln org ping pkg prefix profile prune query r rb rebuild repo root s
    sbom se show shrinkwrap sit stage star stars token trust un undeprecate uninstall unpublish unstar up u v view whoami x`),
  defaults: wordSet('restart start'),
}

const pnpm: Manager = {
  options: {
    switches: `-s --silent --sequential -y --yes --color --stream --aggregate-output --use-stderr --sort --reverse --bail --progress --json
      --dry-run --fail-if-no-match --include-workspace-root --ignore-workspace --report-summary --reporter-hide-prefix --shell-emulator`,
    valued: `--loglevel --reporter --workspace-concurrency --test-pattern --changed-files-ignore-pattern --resume-from --env-file --store-dir
      --state-dir --npmrc-auth-file --registry --https-proxy --http-proxy --no-proxy --script-shell`,
    folder: '-C --dir --prefix',
    packages: '-F --filter --filter-prod',
    everyPackage: '-r --recursive --parallel',
    atRoot: '-w --workspace-root',
    extending: '--workspace-packages',
    noTask: '-g --global -v --if-present',
  },
  builtIns:
    wordSet(`${SHARED} ${REGISTRY} adduser approve-builds bugs c cat-file cat-index ci clean-install completion dedupe deprecate dislink
    dist-tag dist-tags dlx docs doctor env fetch find find-hash get home ic ignored-builds import install-clean install-test issues it la licences
    licenses ll ln m multi owners patch patch-commit patch-remove peers ping pkg pm prefix profile prune rb recursive repo root rt runtime s sbom se
    self-update server set-script show ss star stars store token un undeprecate uni uninstall unpublish unstar up v view whoami with`),
  yielding: {
    since: '11',
    added: wordSet('approve catalog change clean edit fund lane pack-app permissions pipeline purge shim stage tasks'),
    existing: wordSet('deploy rebuild setup'),
  },
  defaults: wordSet('restart start'),
}

const yarn: Manager = {
  options: {
    switches: `-s --silent --verbose --json --offline --prefer-offline --frozen-lockfile --pure-lockfile --non-interactive --no-progress --emoji
      --ignore-engines --ignore-scripts --ignore-optional --ignore-platform --force --prod --production --no-default-rc --inspect --inspect-brk`,
    valued: `--cache-folder --global-folder --link-folder --modules-folder --preferred-cache-folder --mutex --network-concurrency
      --network-timeout --otp --proxy --https-proxy --registry --use-yarnrc --require`,
    folder: '--cwd',
    atRoot: '-T --top-level',
    noTask: '-v -B --binaries-only',
  },
  builtIns:
    wordSet(`${SHARED} ${REGISTRY} autoclean check constraints dedupe dlx explain generate-lock-entry global import licenses node npm patch
    patch-commit plugin policies rebuild stage tag unplug up upgrade-interactive versions workspaces`),
  defaults: wordSet('start'),
}

const bun: Manager = {
  options: {
    switches: `-b --bun --silent --watch --hot --smol --no-clear-screen --no-install -i --no-env-file --no-orphans --parallel --sequential
      --no-exit-on-error --prefer-offline --prefer-latest --inspect --inspect-wait --inspect-brk --expose-gc --cpu-prof --heap-prof`,
    valued: `-r --preload --require --import --env-file --elide-lines --shell --port --conditions --install -d --define -l --loader --title
      --tsconfig-override --console-depth --user-agent`,
    optional: '-c --config',
    folder: '--cwd',
    packages: '-F --filter',
    everyPackage: '--workspaces',
    noTask: '-e --eval -p --print -v --revision --if-present',
  },
  builtIns:
    wordSet(`${SHARED} a bin build c cache ci completions config discord feedback login logout ls pack patch patch-commit pm repl test
    uninstall version whoami x`),
  yielding: { since: '1.4', added: wordSet('check compile dedupe fmt lint prune') },
  defaults: wordSet('start'),
}

export const MANAGERS: Record<string, Manager> = { npm, pnpm, yarn, bun }
