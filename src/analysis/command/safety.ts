import { REDACTED } from '../redact/index.ts'

const RISKS = [
  // Destroys work or data.
  /(?:^|[\s;&|(/])(?:rm|rmdir|rimraf|shred|dd|mkfs|truncate|dropdb|kill|pkill|killall|sudo|remove-item)(?:\s|$)/i,
  /\bgit\s(?!submodule\s|lfs\s)/,
  /(?:^|[\s:_-])(?:drop|reset|purge|prune|destroy|wipe|flush|delete|uninstall)(?![a-z./])/i,
  // Reaches beyond this machine.
  /(?:^|[\s:_/-])(?:deploy|publish|push|upload)(?![a-z/])/i,
  /(?<!--|--config |--configuration |-c )\brelease(?![\w/])/,
  /(?:^|[\s;&|(])(?:curl|wget|ssh|scp|rsync|nc|kubectl|helm|terraform|aws|gcloud|az|iwr|iex|eval)(?:\s|$)/i,
  // Gets past a check without mending anything.
  /--no-verify|--force\b|--passWithNoTests|-DskipTests|maven\.test\.skip|\b(?:HUSKY|SKIP|LEFTHOOK)=|--update-?snapshot/i,
  /(?:jest|vitest|test)\b[^&;]{0,200} (?:-u|--update)(?: |$)/,
  // Does something that its text does not show.
  /\$\(|`|[<>|\n]/,
]

/** Whether a command may be offered to an agent as something to run. */
export function isSafeToOffer(command: string): boolean {
  return !command.includes(REDACTED) && !RISKS.some(risk => risk.test(command))
}
