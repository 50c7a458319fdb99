import type { Config } from '../../../config/defaults.js'
import type { Paths } from '../../../config/paths.js'
import type { CheckedClaim } from '../../model/claim.js'
import type { Operation, Quote, Replacement } from '../../model/finding.js'
import type { MemoryFile } from '../../model/source.js'
import type { Workspace } from '../../verify/workspace.js'
import type { PersonalFile } from '../shared/files.js'
import type { Instructions } from './comparison.js'
import type { IndexLink } from './memory-index.js'
import type { Skill } from './skills.js'

export const MEMORY_TYPES = ['user', 'feedback', 'project', 'reference'] as const
export type MemoryType = (typeof MEMORY_TYPES)[number]

export const TARGET_IDS = [
  'existing-skill',
  'deny-hook',
  'stay',
  'user',
  'order-hook',
  'new-skill',
  'workflow',
  'references',
  'repository',
] as const
export type TargetId = (typeof TARGET_IDS)[number]

/** One project's auto-memory folder. */
export interface Project {
  folder: string
  /** Missing where the repository is no longer on this machine. */
  workspace?: Workspace
}

/** What a project's folder holds. */
export interface Shelf extends Project {
  index?: PersonalFile
  links: IndexLink[]
  memories: Memory[]
}

export interface Memory {
  file: PersonalFile
  /** Its path within the folder. */
  name: string
  type?: MemoryType
  title: string
  description?: string
  /** The frontmatter's other lines that say something. */
  fields: string[]
  /** The description, or else the first sentence. */
  summary: string
  /** All below the frontmatter, with LF line ends. */
  body: string
  /** The sentences that say what holds or what to do, leaving out the story of why. */
  rules: string[]
  /** In milliseconds. */
  writtenAt: number
}

/** A memory with all that decides where it belongs. */
export interface Candidate {
  memory: Memory
  claims: CheckedClaim[]
  workspace?: Workspace
  /** The terms that its repository's files are named with. */
  subjects: Set<string>
  /** What the manifests at its repository's root define, such as `npm run deploy`. */
  ownCommands: string[]
  skills: Skill[]
  /** What agents always load in its repository, the user's own files included. */
  instructions: MemoryFile[]
  userInstructions: MemoryFile[]
  paths: Paths
  config: Config
}

export interface Placement {
  /** As shown to the user. */
  where: string
  /** The heading that it goes under. */
  section?: string
  /** None where the target holds it all already. */
  operations: Operation[]
  /** The instruction file that it goes into, as that is now. */
  destination?: Instructions
  /** Text of that file which stands for a part of the memory. */
  requires?: Replacement[]
  /** What else the target will say of the memory: a hook's reason, or the text that it has already. */
  holds?: string[]
  /** Where a skill, hook or setting has it already, or has the opposite. */
  existing?: Quote[]
  opposing?: Quote[]
  /** It adds a hook, which is of use even where a file states the rule. */
  enforces?: boolean
  notes?: string[]
}

/** Why a memory belongs to a target, and how to put it there. */
export interface Fit {
  why: string
  /** The default first. Throws where a file that it must edit cannot be used. Missing for a memory that stays. */
  place?: () => Placement[]
}

export interface Target {
  id: TargetId
  /** By the memory's type and words. */
  fit(candidate: Candidate): Fit | undefined
  /** For a memory that a reader sends here, with the lines that it says have it already. Undefined where memd cannot follow. */
  chosen(candidate: Candidate, said: Quote[]): Fit | undefined
}
