/** A goal's round quotes the objective as JSON, amid the host's standing instructions. */
export function objectiveIn(round: string): string {
  try {
    return JSON.parse(/^Objective: (".*")$/m.exec(round)?.[1] ?? '')
  } catch {
    return round
  }
}
