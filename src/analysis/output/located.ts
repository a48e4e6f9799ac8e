import type { OutputReading } from './types.ts'

export type Locate = (file: string, inPackage?: string) => string

/** The reading with its files named by `locate`, and the paths in its messages rewritten by `relativise`. */
export function locatedReading(
  reading: OutputReading,
  locate: Locate,
  relativise: (text: string) => string,
): OutputReading {
  return {
    ...reading,
    errors: reading.errors.map(error => ({
      ...error,
      message: relativise(error.message),
      files: error.files.map(file => locate(file)),
      ...(error.missing && { missing: relativise(error.missing) }),
    })),
    diagnostics: reading.diagnostics.map(({ package: name, ...diagnostic }) => {
      const file = diagnostic.file && locate(diagnostic.file, name)
      const isUnplaced = !!name && file === diagnostic.file && !`/${file}`.includes(`/${name}/`)
      return { ...diagnostic, message: relativise(diagnostic.message), file, ...(isUnplaced && { package: name }) }
    }),
  }
}
