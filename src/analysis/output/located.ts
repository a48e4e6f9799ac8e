import type { OutputReading } from './types.ts'

/** The reading with its files named by `locate`, and the paths in its messages rewritten by `relativise`. */
export function locatedReading(
  reading: OutputReading,
  locate: (file: string) => string,
  relativise: (text: string) => string,
): OutputReading {
  return {
    ...reading,
    errors: reading.errors.map(error => ({
      ...error,
      message: relativise(error.message),
      files: error.files.map(locate),
      ...(error.missing && { missing: relativise(error.missing) }),
    })),
    diagnostics: reading.diagnostics.map(diagnostic => ({
      ...diagnostic,
      message: relativise(diagnostic.message),
      file: diagnostic.file && locate(diagnostic.file),
    })),
  }
}
