import { disproved } from '../disproof.js'
import type { Detector } from '../types.js'

/** The thing exists, and the stated version, value, tool or owner differs. */
export const incorrect: Detector = ({ checked }) =>
  disproved(
    checked,
    'incorrect',
    ({ type, modality }) => modality !== 'requires-absent' && (type === 'FACT' || type === 'DEP' || type === 'OWNER'),
  )
