import { type Fields, fields, number } from '../json.ts'

export function isSeedMarker(event: Fields): boolean {
  return event.type === 'session/end-seed' && fields(event.data).inherited === true
}

/**
 * Makes a test, to be given every event in order, for those that a fork copied from its source.
 * From format 2 the copy ends at the last marker, and a fork of a fork holds several. A reader
 * can count them first. Live, the clock tells: a copied event is older than the fork.
 */
export function inheritanceTest(header: Fields, markers?: number): (event: Fields, seq: number) => boolean {
  const seedLength = number(header.seedLength) ?? 0
  if (header.isSeeded !== true) return (_, seq) => seq < seedLength
  const createdAt = number(header.createdAt) ?? 0
  let seen = 0
  let ownWorkBegan = false
  return event => {
    if (isSeedMarker(event)) seen++
    if (markers !== undefined) return seen < markers
    ownWorkBegan ||= seen > 0 && event.type === 'turn/start' && (number(event.time) ?? createdAt) >= createdAt
    return !ownWorkBegan && (seen === 0 || (number(event.time) ?? createdAt) < createdAt)
  }
}
