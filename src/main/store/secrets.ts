// What looks like a secret. It errs towards leaving a diff out: the file itself is one click away.

const SECRET_FILES = [
  /(^|[\\/.])env(rc)?$|(^|[\\/])\.(env[._-].*|dev\.vars.*)$/i,
  /\.(pem|key|p8|p12|pfx|jks|keystore|ppk|gpg|asc|kdbx|tfvars|tfstate|mobileprovision)$/i,
  /[\\/]\.(ssh|aws|gnupg|kube|docker)[\\/]|(^|[\\/])id_(rsa|dsa|ecdsa|ed25519)$/i,
  /(^|[\\/])[._](npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials)$/i,
  // Data named for secrets. Code such as `secrets.ts` is judged by its content.
  /(secret|credential|service-?account)[^\\/.]*(\.(json|ya?ml|toml|ini|txt|xml|plist|properties))?$/i,
];

const SECRET_TEXT = new RegExp(
  [
    /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]{0,40}-----|$)/,
    // Tokens whose issuers give them a prefix so that they can be found.
    /\b(?:sk-|[rs]k_(?:live|test)_|whsec_|gh[opsur]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|AIza)(?=[\w-]{0,60}\d)[\w-]{20,}/,
    /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
    /\beyJ[\w-]{10,2000}\.[\w-]{10,4000}\.[\w-]{10,}/,
    /(?<=\bBearer )[\w.~+/-]{20,}/,
    // A password in a URL.
    /(?<=:\/\/[^\s/:@]{0,64}:)[^\s/@$<{]{3,200}(?=@)/,
    // A literal with a digit, given to a name such as `password` or `API_KEY`.
    /(?<=(?:passw(?:or)?d|secret|token|(?:api|access|private|secret)[_-]?key)["']?(?: ?[:=] ?| is )["'`]?)(?=[^\s"'`]{0,60}\d)[\w!#%&*+/=@^~-]{8,}(?![\w.([])/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'gi',
);

export const isSecretFile = (file: string): boolean => SECRET_FILES.some((name) => name.test(file));

export const holdsSecret = (text: string): boolean => text.search(SECRET_TEXT) >= 0;

export const withoutSecrets = (text: string): string => text.replace(SECRET_TEXT, '[secret]');
