import type { CandidateReport } from '../../daemon/api/candidates/report.js'
import type { ScoreReport } from '../../daemon/api/score.js'
import type { Award, FileScore, Grade } from '../../daemon/audits/score/types.js'
import { groupBy, unique } from '../../daemon/support/collections.js'
import { plural } from '../../daemon/support/text.js'
import type { Threshold } from '../fail-under.js'
import { place, renderProblems } from './findings.js'
import { marked } from './setup.js'
import { table } from './table.js'
import { style, visible } from './terminal.js'
import { wrap } from './wrap.js'

const ADVICE: [Grade, string][] = [
  ['D', 'Consider a rewrite'],
  ['F', 'Consider a rewrite, or archiving'],
]
const MOST_NAMED = 3

export function renderScores({ files, summary, problems, cache, cacheWritten, unjudged }: ScoreReport, full: boolean): string[] {
  const columns = ['File', 'Kind', { title: 'Grade', paint: paintGrade }, { title: 'Score', align: 'right' as const }, 'Top issue']
  const sections = summary.grade
    ? [
        [`Files scanned: ${summary.count}`, `Average: ${summary.avgScore} (${paintGrade(summary.grade)})`, ...rewardLine(summary.reward)],
        table(
          columns,
          files.map(file => [file.path, file.kind, file.grade, file.score, file.topIssue ?? 'none']),
        ),
        ...(full ? files.map(details) : [files.flatMap(antiPatternSummary)]),
        nextSteps(files),
        unjudged > 0 ? wrap(`Not judged for truth and use: ${plural(unjudged, 'statement')}. Add --review to ask your agent.`) : [],
      ]
    : [['No CLAUDE.md, AGENTS.md or GEMINI.md to score.', ...(summary.reward ? rewardLine(summary.reward) : [])]]
  return [
    ...sections,
    renderProblems(problems),
    [cacheWritten ? `Cache written: ${visible(cache)}` : 'Cache not written: a linked worktree does not stand for its repository.'],
  ]
    .filter(lines => lines.length > 0)
    .flatMap((lines, at) => (at ? ['', ...lines] : lines))
}

export function renderCandidate({ path, file, reward, problems }: CandidateReport, full: boolean): string[] {
  const name = visible(file.path === path ? path : `${path}, scored as ${file.path}`)
  const criteria = Object.entries(file.criteria).map(([criterion, points]) => `${criterion} ${points}`)
  return [
    `Candidate for ${name}: ${file.score} (${paintGrade(file.grade)})`,
    ...rewardLine(reward),
    ...(full ? details(file).slice(1) : [...wrap(criteria.join(', ')), ...antiPatternSummary(file)]),
    ...(file.topIssue ? wrap(`Top issue: ${visible(file.topIssue)}`) : []),
    ...renderProblems(problems),
  ]
}

export function renderThreshold({ score: minimum, count, failed }: Threshold): string[] {
  if (count === 0) return marked('warn', `The repository has no file to hold to a score of ${minimum}.`)
  if (failed.length === 0) return marked('ok', `${plural(count, 'file')} scored ${minimum} or more.`)
  return failed.flatMap(({ path, score }) =>
    marked('bad', score === null ? `${path} could not be scored, so it misses ${minimum}.` : `${path} scores ${score}, under ${minimum}.`),
  )
}

function rewardLine(reward: number | null): string[] {
  return reward === null ? [] : [`Reward: ${reward.toFixed(4)}`]
}

function paintGrade(grade: string): string {
  return (grade <= 'B' ? style.green : grade === 'C' ? style.yellow : style.red)(grade)
}

function details(file: FileScore): string[] {
  const awardLines = ({ points, reason, lines }: Award): string[] =>
    wrap(`${reason} ${style.dim(`(${placesOf(lines, file.path)})`)}`, `    ${(points > 0 ? `+${points}` : String(points)).padStart(3)} `)
  return [
    style.bold(`${visible(file.path)}: ${file.score} (${file.grade})`),
    ...Object.entries(file.awards).flatMap(([name, awards]) => [
      `  ${name} ${file.criteria[name as keyof FileScore['criteria']]}`,
      ...awards.flatMap(awardLines),
    ]),
    ...file.antiPatterns.flatMap(each => wrap(`${each.name}, ${placesOf([each], file.path)}: ${visible(each.text)}`, '  ', '    ')),
  ]
}

function antiPatternSummary({ path, antiPatterns }: FileScore): string[] {
  const named = [...groupBy(antiPatterns, each => each.name)].map(([name, places]) => `${name} (${placesOf(places, path)})`)
  return named.length > 0 ? wrap(`${visible(path)}: ${named.join(', ')}`, '', '  ') : []
}

function placesOf(places: Award['lines'], home: string): string {
  const own = unique(places.filter(({ file }) => file === home).map(({ line }) => line))
  const imported = unique(places.filter(({ file }) => file !== home).map(place))
  return [...(own.length > 0 ? [`${own.length === 1 ? 'line' : 'lines'} ${own.join(', ')}`] : []), ...imported].join(', ')
}

function nextSteps(files: ScoreReport['files']): string[] {
  const advice = ADVICE.flatMap(([grade, text]) => {
    const paths = files.filter(file => file.grade === grade).map(file => visible(file.path))
    if (paths.length === 0) return []
    return wrap(`${text}: ${paths.length > MOST_NAMED ? `the ${paths.length} files graded ${grade}` : paths.join(', ')}`, '', '  ')
  })
  const diffs = files.flatMap(({ path, fix }) => (fix ? [wrap(`${visible(path)}: ${fix.title}`, `  ${style.dim(fix.id)} `)] : []))
  return [
    ...advice,
    ...(diffs.length > 0 ? [`${plural(diffs.length, 'diff')} queued; review with \`memd approve\`:`, ...diffs.flat()] : []),
  ]
}
