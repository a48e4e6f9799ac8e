/** The build replaces this module with one that names dist/wasm/. */
export const WASM_FOLDER = new URL('../../node_modules/@vscode/tree-sitter-wasm/wasm/', import.meta.url)
