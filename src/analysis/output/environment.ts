/** Errors that the code is not to blame for, in any language. The first group, if any, names what is missing. */
const FAULTS = [
  /No module named '?([\w.]+)/,
  /(?:Cannot find (?:module|package|type definition file for)|Could not resolve:?|Can't resolve|Failed to resolve import) ['"]([^'"]{1,300})['"]/,
  /Failed to load url (\S+)/,
  /ENOENT[:,] no such file or directory(?:, \w+ '([^']{1,300})')?/,
  /\bspawn(?:Sync)? (\S{1,300}) ENOENT/,
  /No such file or directory: '([^']{1,300})'/,
  /(?:^| )([^\s:]{1,300}): (?:[Nn]o such file or directory|cannot open shared object file)/,
  /(?:^| )'([^']{1,300})' file not found/,
  /(?:no required module provides package|missing go\.sum entry for module providing package) ([^\s;]+)/,
  /(?:can't find crate for|no matching package named) `([\w-]+)`/,
  /cannot load such file -- (\S+)/,
  /Could not find (?:gem )?'?([\w.-]{1,100}).{0,200} in (?:locally installed gems|any of the (?:gem )?sources)/,
  /Failed opening required '([^']{1,300})'/,
  /cannot find -l(\S+)/,
  /^package ([\w.]+) does not exist/,
  /[Ee]nv(?:ironment)? [Vv]ar(?:iable)?(?: not found)?:? ['"`]?([A-Z][A-Z\d_]{2,})/,
  /\b([A-Z][A-Z\d_]{2,80})['"`]? (?:env(?:ironment)? var(?:iable)?|is not set|must be set|not set)/,
  /ECONNREFUSED|EADDRINUSE|ENOTFOUND|[Cc]onnection refused|could not connect to server|Address already in use/,
  /No such file or directory|settings are not configured|Could not resolve (?:dependencies|all )/,
  /Requires \w+ access to |heap (?:space|out of memory)|Allowed memory size of /,
  /Cannot use import statement outside a module/,
  /codec can't (?:en|de)code|unsupported locale|(?:cannot|failed to) (?:set|change) locale/,
  /unapplied migration|[Pp]ending migration|[Mm]igrations are pending|no such table|relation "\w{1,80}" does not exist/,
]

const CATEGORIES = /(?:^|\.)(?:ModuleNotFoundError|ImproperlyConfigured|ClassNotFoundException|ConnectionRefusedError)$/

export function environmentFault(category: string, text: string): { missing: string | undefined } | undefined {
  // A failed assertion may quote any of these.
  if (category.startsWith('Assertion')) return undefined
  for (const fault of FAULTS) {
    const match = fault.exec(text)
    if (match) return { missing: match[1] }
  }
  return CATEGORIES.test(category) ? { missing: undefined } : undefined
}
