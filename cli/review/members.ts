import type { Explanation, Offer } from '../../daemon/api/causes.js'
import type { QueuedFix } from '../../daemon/api/queue.js'
import { groupBy } from '../../daemon/support/collections.js'

/** One finding of the cause that is being asked about. */
export interface Member extends Partial<Pick<Explanation, 'anchor' | 'excerpts' | 'removal'>> {
  /** By which an answer names it, from 1. */
  number: number
  fix: QueuedFix
  offers: Offer[]
}

/** Members that say the same name and have the same offers. */
export interface Batch {
  members: [Member, ...Member[]]
  /** The number of its first offer, where it has several. They are counted through the whole screen. */
  firstChoice?: number
}

export function membersOf(fixes: QueuedFix[], explanations: Explanation[]): Member[] {
  const byId = new Map(explanations.map(one => [one.id, one]))
  const members = fixes.map((fix): Omit<Member, 'number'> => {
    const explanation = byId.get(fix.id)
    return { fix, offers: fix.options.map((offer, option) => ({ ...offer, choice: { option }, swaps: [] })), ...explanation }
  })
  // A reader's text comes first, so that it is taken in place of memd's own offer for the same line.
  const ordered = members.toSorted((a, b) => Number(a.fix.origin === 'verify') - Number(b.fix.origin === 'verify'))
  return [...groupBy(ordered, subjectOf).values()]
    .flatMap(same => [...groupBy(same, offersOf).values()].flat())
    .map((member, index) => ({ ...member, number: index + 1 }))
}

export function batchesOf(members: Member[]): Batch[] {
  let next = 1
  return [...groupBy(members, member => `${subjectOf(member)}\0${offersOf(member)}`).values()].map(own => {
    const batch: Batch = { members: own as Batch['members'] }
    const { length } = batch.members[0].offers
    if (length < 2) return batch
    next += length
    return { ...batch, firstChoice: next - length }
  })
}

/** The members to which the numbered choice applies, each with its own offer. */
export function offersNumbered(members: Member[], choice: number): [Member, Offer][] {
  return batchesOf(members).flatMap(({ members: own, firstChoice = Infinity }) =>
    own.flatMap((member): [Member, Offer][] => {
      const offer = member.offers[choice - firstChoice]
      return offer ? [[member, offer]] : []
    }),
  )
}

export function countChoices(members: Member[]): number {
  return batchesOf(members).reduce((count, { members: [first], firstChoice }) => count + (firstChoice ? first.offers.length : 0), 0)
}

/** What `a` takes. An audit puts its recommendation first, and rival successors have none. */
export function defaultOffer({ offers, fix }: Member): Offer | undefined {
  return offers.length === 1 || fix.origin !== 'verify' ? offers[0] : undefined
}

export function isQueuedRemoval({ choice, swaps }: Offer): boolean {
  return choice.option !== undefined && swaps.length > 0 && swaps.every(([, text]) => text === '')
}

/** A reader is asked only about claims for which memd has no certain replacement. */
export function needsWording({ anchor, fix }: Member): boolean {
  return anchor !== undefined && !fix.proven
}

export function subjectOf({ anchor, fix }: Pick<Member, 'anchor' | 'fix'>): string {
  return anchor ?? fix.id
}

function offersOf({ offers }: Pick<Member, 'offers'>): string {
  return offers.map(offer => offer.title).join('\0')
}
