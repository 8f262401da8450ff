import { unescape } from 'node:querystring';
import type { Link } from '../../../../shared/signals.ts';

const anyOf = (words: string) =>
  new RegExp(`(?:^| )(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ?')})(?: |$)`, 'u');

/** A careless server acts on a GET, so these are never followed, wherever they stand. */
const ALWAYS_ACTS = anyOf(`
  log_out log_off sign_out sign_off end_session delete\\p{L}* destroy remove erase purge wipe truncate
  unsubscribe deactivate disable revoke impersonate shut_down reboot terminate kill uninstall
  abmelden ausloggen löschen entfernen d[eé]_connexion d[eé]connecter supprimer cerrar_sesi[oó]n salir
  eliminar borrar sair excluir apagar esci elimina uitloggen afmelden verwijderen wyloguj usuń
  выйти выход удалить`);
const ACTS_WITHOUT_SPACES = /ログアウト|削除|退出|登出|注销|删除|刪除|로그아웃|삭제/;
/** These act as a link's first word or a whole step of its path, but not in "How to cancel". */
const ACTS_AS_COMMAND = anyOf(`
  accept activate add_to apply approve archive ban block buy cancel claim clear clone close complete
  confirm connect decline deploy del disconnect discard dismiss done download drop duplicate empty
  enable execute exit export finish flag flush follow generate hide install join leave like lock
  mark merge migrate move pay pin publish quit redeem refresh refund regenerate reject resend reset
  restart restore retry revert rollback run seed send set start star stop submit subscribe suspend
  switch sync toggle trash trigger undo up_vote down_vote verify vote
  un(?:archive|ban|block|follow|like|link|lock|pin|publish|star)`);
/** Endpoints that are no pages, or begin a login elsewhere. */
const NOT_PAGES = /(?:^|\/)(?:api|oauth2?|callback|sso|saml|webhooks?|cgi-bin|cdn-cgi)(?:\/|$)/i;
const FILE = /\.(?!(?:html?|php|aspx?|jsp|cfm)$)[a-z][a-z\d]{1,4}$/i;
/** A parameter that names an action, or proves that the user meant one. */
const ACTING_PARAMETER = /^(?:_?method|action|do|op|cmd|command|code)$|token|nonce|csrf|sig/i;

/** Whether following a link only shows a page. In doubt, it does not. */
export function isSafeLink({ url, text }: Link): boolean {
  const address = URL.parse(url, 'http://localhost');
  if (!address || !/^(?:https?|file):$/.test(address.protocol)) return false;
  const { pathname, searchParams, search, hash } = address;
  if (NOT_PAGES.test(pathname) || FILE.test(pathname)) return false;
  if ([...searchParams.keys()].some((name) => ACTING_PARAMETER.test(name))) return false;

  const parts = [...`${pathname}/${hash}`.split('/'), ...search.split(/[&=]/)].map(unescape);
  return ![text, ...parts].map(wordsOf).some((words) => {
    const command = ACTS_AS_COMMAND.exec(words)?.index === 0;
    return command || ALWAYS_ACTS.test(words) || ACTS_WITHOUT_SPACES.test(words);
  });
}

/** A URL is left out if any link to it reads like an action. */
export function safeLinks(links: Link[]): Link[] {
  const unsafe = new Set(links.filter((link) => !isSafeLink(link)).map(({ url }) => url));
  return links.filter(({ url }) => !unsafe.has(url));
}

/** For a path that is known to draw a page, such as `/reset-password`, only the worst words count. */
export const isSafePage = (path: string): boolean => !ALWAYS_ACTS.test(wordsOf(unescape(path)));

const wordsOf = (text: string): string =>
  text
    .normalize()
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
    .toLowerCase();
