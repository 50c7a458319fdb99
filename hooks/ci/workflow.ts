export const WORKFLOW_FILE = '.github/workflows/memd.yml'
export const ARCHIVE_FOLDER = '.github/memd'
export const ARCHIVE_FILE = `${ARCHIVE_FOLDER}/agent-memd.tgz`

/** The base branch's name reaches the shell through a variable, since an expression inside `run` would be pasted in as code. */
export const WORKFLOW = `# Written by \`memd init --ci\`, which leaves this file alone from now on.
name: Memory files
on:
  pull_request:
permissions:
  contents: read
jobs:
  memd:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    env:
      BASE: origin/\${{ github.base_ref }}
    steps:
      - uses: actions/checkout@v5
        with:
          # memd proves what broke from history.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install memd
        run: npm install --global --offline --ignore-scripts ./${ARCHIVE_FILE}
      - name: Annotate what this pull request broke
        run: memd verify --since "$BASE" --format github
      - name: Write the job summary
        if: \${{ !cancelled() }}
        run: memd verify --since "$BASE" --format markdown >> "$GITHUB_STEP_SUMMARY" || [ $? -eq 1 ]
`

/** They overrule the repository's own rules, which often ignore `*.tgz`, and may convert its line ends or send it to Git LFS. */
export const ARCHIVE_RULES: Record<string, string> = {
  [`${ARCHIVE_FOLDER}/.gitignore`]: '# The workflow installs memd from this folder, so all of it is committed.\n!*\n',
  [`${ARCHIVE_FOLDER}/.gitattributes`]: '# The workflow needs these very bytes, without Git LFS.\n*.tgz binary !filter\n',
}
