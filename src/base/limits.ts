const KB = 1024
const MB = 1024 * KB

/** The most that tmem takes in. docs/limits.md says what happens past each. */
export const LIMITS = {
  logLineBytes: 32 * MB,
  unpackedFrameBytes: 64 * MB,
  trajectoryBytes: 64 * MB,
  commandChars: 256 * KB,
  taskSteps: 2000,
  taskChars: 8 * MB,
  sourceFileBytes: 2 * MB,
  parsedFileChars: 300 * KB,
  parsedTaskChars: 400 * KB,
  sharedRecordBytes: 64 * KB,
} as const
