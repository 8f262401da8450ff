// What looks like a secret, in a file's name, in text and in an address.
import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { GlanceError } from '../../shared/errors.ts';
import { isSecretName } from '../../shared/steps.ts';
import { plain } from '../../shared/text.ts';

const SECRET_FILES = [
  /(^|[\\/.])env(rc)?$|(^|[\\/])\.(env[._-].*|dev\.vars.*)$/i,
  /\.(pem|key|p8|p12|pfx|jks|keystore|ppk|gpg|asc|kdbx|tfvars|tfstate|mobileprovision)$/i,
  /[\\/]\.(ssh|aws|gnupg|kube|docker)[\\/]|(^|[\\/])id_(rsa|dsa|ecdsa|ed25519)$/i,
  /(^|[\\/])[._](npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials)$/i,
  // Data named for secrets. Code such as `secrets.ts` is judged by its content.
  /(secret|credential|service[-_]?account)([^\\/.]*|[^\\/]*\.(json|ya?ml|toml|ini|txt|xml|plist|properties))$/i,
];

const anyOf = (...patterns: RegExp[]) =>
  new RegExp(patterns.map((pattern) => pattern.source).join('|'), 'gi');

const JWT = /\beyJ[\w-]{10,2000}\.[\w-]{10,4000}\.[\w-]{10,}/;

/** Tokens whose issuers give them a shape so that they can be found. */
const KEY = anyOf(
  /\b(?:sk-|[rs]k_(?:live|test)_|whsec_|gh[opsur]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|AIza)(?=[\w-]{0,60}\d)[\w-]{20,}/,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  JWT,
);

/** It runs to the last `@`, as a password that nobody escaped may hold one. */
const URL_PASSWORD = /(?<=:\/\/[^\s/:@]{0,64}:)(?![[<{]|\$[{(A-Z_]|\d+[/?#])[^\s/"'`]{3,200}(?=@)/;

/** A key's prefix proves nothing in a path: a file may be named `hf_20240101_093000_clip.mp4`. */
const IN_ADDRESS = anyOf(JWT, URL_PASSWORD);

const SECRET_TEXT = anyOf(
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]{0,40}-----|$)/,
  KEY,
  URL_PASSWORD,
  /(?<=\bBearer )[\w.~+/-]{20,}/,
  // A literal with a digit, given to a name such as `password` or `API_KEY`.
  /(?<=(?:passw(?:or)?d|pwd|secret|token|(?:api|access|account|private|secret)[_-]?key)["']?(?: ?(?::|=>?) ?| is )["'`]?)(?=[^\s"'`]{0,60}\d)[\w!#%&*+/=@^~-]{8,}(?![\w.([])/,
);

/** A parameter of a query or a fragment. In a sentence, the mark after it is no part of it. */
const PARAMETER = /(?<=[?&#]([\w.%[\]-]{1,64})=)[\w%.~+/=!*@:-]*[\w%~+/=*-]/g;
/** Names that are also given to ordinary values, as in `?key=name` or `?code=US`. */
const MAY_NAME_SECRET = /key|auth|sig|session|sid|code|ticket|credential|jwt/i;
/** A long word that is given to a name, in code or in data. */
const ASSIGNED = /(?<=([\w-]{1,64})["']?(?: ?(?::|=>?) ?)["'`]?)[\w+/-]{24,}={0,2}/g;
const STAND_IN = /\[secret-[\da-f]{4}\]/g;

/** What each stand-in stands for. It is never stored. */
const known = new LRUCache<string, string>({ max: 1000 });

export const isSecretFile = (file: string): boolean => SECRET_FILES.some((name) => name.test(file));

export const holdsSecret = (text: string): boolean => secretsIn(text).length > 0;

export function secretsIn(text: string): string[] {
  const found: string[] = [];
  const note = (secret: string) => (found.push(secret), '[secret]');
  replaceInText(replaceParameters(text, note), note);
  return found;
}

export const withoutSecrets = (text: string): string =>
  replaceInText(replaceParameters(text, standInFor), () => '[secret]');

/**
 * A route, a URL or a text that names some, with a stand-in such as `[secret-3f9a]` for each secret.
 * Routes that differ still differ, and `revealRoute` undoes it for as long as the app runs.
 */
export function hideSecretsInRoute(route: string): string {
  const hide = (secret: string) => {
    const standIn = standInFor(secret);
    known.set(standIn, secret);
    return standIn;
  };
  return replaceParameters(route, hide).replace(IN_ADDRESS, hide);
}

/** A copy of JSON data with `hideSecretsInRoute` done to each of its strings. */
export const hideSecretsInRoutes = <Data>(data: Data): Data => mapStrings(data, hideSecretsInRoute);

/** The route to open. A stand-in from before the app's start stays as it is. */
export const revealRoute = (route: string): string =>
  route.replace(STAND_IN, (standIn) => known.get(standIn) ?? standIn);

/** Lets `revealRoute` find the secrets of these routes and settings again after a restart. */
export const rememberSecrets = (data: unknown): void => void hideSecretsInRoutes(data);

/** Opened with a stand-in, a page would refuse Glance, and the edit would get the blame. */
export function assertRevealed(address: string): void {
  if (revealRoute(address).search(STAND_IN) < 0) return;
  throw new GlanceError(
    `Glance has restarted, and does not store the secret in ${plain(hideSecretsInRoute(address), 200)}; ` +
      'check again with that address in full.',
  );
}

/** Whether a word is long, and goes between digits, capitals and small letters as no name does. */
export function looksRandom(word: string, shortest = 24): boolean {
  if (word.length < shortest || /[^\w%+/=-]|^[\da-f]{8}(-[\da-f]{4}){3}-/i.test(word)) return false;
  const runs = word.match(/\d+|[A-Z]?[a-z]+|[A-Z]+/g) ?? [];
  return /\d/.test(word) && /[a-z]/i.test(word) && runs.join('').length / runs.length < 3;
}

function replaceInText(text: string, replace: (secret: string) => string): string {
  return text.replace(SECRET_TEXT, replace).replace(ASSIGNED, (value, name: string) => {
    const isNamed = isSecretName(name) || MAY_NAME_SECRET.test(name);
    return isNamed && looksRandom(value) ? replace(value) : value;
  });
}

function replaceParameters(text: string, replace: (secret: string) => string): string {
  return text.replace(PARAMETER, (value, name: string) => {
    const isLikely = MAY_NAME_SECRET.test(name) && value.length >= 12 && /\d/.test(value);
    const isKey = looksRandom(value) || value.search(KEY) === 0;
    return isSecretName(name) || isLikely || isKey ? replace(value) : value;
  });
}

/** Four digits tell a project's few secrets apart, and are too few to find one by. */
const standInFor = (secret: string): string => `[secret-${hash('sha256', secret).slice(0, 4)}]`;

/** A copy of JSON data with each string mapped, its keys included. */
export function mapStrings<Data>(data: Data, map: (text: string) => string): Data {
  if (typeof data === 'string') return map(data) as Data;
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map((item: unknown) => mapStrings(item, map)) as Data;
  const entries = Object.entries(data as Record<string, unknown>).map(([key, value]) => [
    map(key),
    mapStrings(value, map),
  ]);
  return Object.fromEntries(entries) as Data;
}
