const TEMPLATE = /[._-](?:example|sample|template|tmpl|dist|defaults|schema)(?:\.|$)/
const SECRET_PATHS = [
  /\/\.env(?:rc|[._-](?!(?:d\.ts|[cm]?[jt]s)$)[^/]*)?$/,
  /\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate)$/,
  /\/id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]*)?$/,
  /\/(?:[._]netrc|\.npmrc|\.pypirc|\.pgpass|\.my\.cnf|\.htpasswd|\.git-credentials|\.vault-token|\.dev\.vars|kubeconfig)$/,
  /\/\.?(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml|ini|xml|txt|properties))?$/,
  /\/(?:client_secret|service[_-]?account)[^/]*\.json$/,
  /\/(?:\.kube\/config|\.docker\/config\.json|\.gnupg\/[^/]+)$/,
]

/** A file whose content is never stored: .env and its variants, keys and credentials, but not their templates. */
export function isSecretFile(path: string): boolean {
  const normal = `/${path.replaceAll('\\', '/').toLowerCase()}`
  return !TEMPLATE.test(normal.slice(normal.lastIndexOf('/'))) && SECRET_PATHS.some(pattern => pattern.test(normal))
}
