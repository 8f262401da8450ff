// Edits to small pages, written as `«before|after»`: mistakes, and designs that only look like them.
import type { DefectKind } from '../../../../shared/verdicts.ts';

const PROSE = 'The night train leaves from platform nine and calls at every station on the coast.';
const TITLE = '<h2>Nachtzüge</h2>';
const STOPS = ['Wien Meidling', 'Linz Hafen', 'Salzburg Süd'];
const stops = (item: (name: string, at: number) => string) => STOPS.map(item).join('');
const LIST = stops((name) => `<li>${name}</li>`);
const STAR = 'viewBox="0 0 8 8"><path d="M4 0 8 8 0 8z"/></svg>';
const LOGO = (ink: string) =>
  `<svg width=120 height=30><circle cx=12 cy=15 r=8 fill=#39f /><path d="M30 10h80v9h-80z" fill="${ink}" /></svg>`;
const columnsOf = (row: string, width: string) =>
  `<div style="display:flex;flex-wrap:wrap;${row}">${STOPS.slice(0, 2)
    .map((name) => `<div style="width:${width};height:120px;background:#eee">${name}</div>`)
    .join('')}</div>`;
const BARS = stops(
  (_, at) => `<rect x=${20 + at * 50} y=${at * 20} width=30 height=${90 - at * 20} fill=teal />`,
);
const AXIS = '<path d="M0 96v-6h200v6" fill=none stroke=gray /><text y=110>Mai</text>';
/** Paints a canvas, and with `img` shows it as a picture too. */
const paint = (code: string) =>
  `<script>{const canvas = document.querySelector('canvas'), c = canvas.getContext('2d'); ${code}}</script>`;
const PHOTO = `<canvas hidden width=120 height=60></canvas>${paint("c.arc(60, 30, 25, 0, 7); c.fill(); document.querySelector('img').src = canvas.toDataURL()")}`;
const CHART = (data: string) =>
  `${TITLE}<canvas></canvas>${paint(`c.fillStyle = 'gray'; c.fillRect(0, 140, 300, 2); c.fillStyle = c.strokeStyle = 'teal'; ${data}`)}`;
const COLUMNS = 'for (const x of [20, 120, 220]) c.fillRect(x, 20, 50, 120)';
const FIELDS = stops(
  (name) =>
    `<input aria-label="${name}" style="display:block;box-sizing:border-box;width:100%;height:40px">`,
);
const DRAWER = 'position:fixed;inset:0 0 0 auto;width:240px;background:#eee';
const FOOT = 'inset:auto 0 0;padding:12px;background:#fff;box-shadow:0 0 4px #0005';
const BUTTONS = '<button>Zurück</button> <button>Buchen</button>';
/** An open menu, which lies over the last words of its card. */
const menuIn = (card: string, menu: string) =>
  `<div style="border:1px solid;${card}"><div style="position:relative"><button aria-expanded=true>Halte</button><div style="position:absolute;width:200px;background:#eee;${menu}">${stops((name) => `<div style="height:40px">${name}</div>`)}</div></div>Gleis 4</div>`;
const underHeader = (top: string) =>
  `<header style="position:sticky;top:0;margin:-16px;z-index:2;height:60px;background:#cfc"></header><div role=dialog style="position:fixed;left:40px;top:${top};background:#eee">Stornieren?</div>`;
const toolbar = (overflow: string) =>
  `<div style="display:flex;overflow:${overflow}"><b style="flex:none;width:«200|460»px">Halte</b><button aria-label=Mehr><svg width=20 ${STAR}</button></div>`;
const dialogOf = (width: string) =>
  `<div style="position:fixed;inset:0;display:grid;place-items:center start;overflow:auto;background:#0005"><div role=dialog style="background:#fff;width:«300px|${width}»">Stornieren?</div></div>`;
const badgeOn = (badge: string) =>
  `<div style="position:relative;width:200px;margin:20px;padding:20px;background:#eee;«|overflow:hidden»">Schlafwagen<b style="position:absolute;padding:3px 16px;background:gold;${badge}">Neu</b></div>`;
const plated = (name: string, icon = `<svg width=24 style="display:block" ${STAR}`, size = '') =>
  `<li><div class=plate style="width:fit-content;padding:6px;background:#cfc;${size}">${icon}</div>${name}</li>`;
const TICK = 'min-width:24px;height:24px';
const avatarOf = (size: string) =>
  `<canvas hidden width=9 height=9></canvas><a href="#"><img style="position:absolute;width:${size};height:${size}"></a><p style="margin:0 0 0 48px;font-size:14px">${PROSE}</p>${paint("c.fillStyle = 'gold'; c.fillRect(0, 0, 9, 9); document.querySelector('img').src = canvas.toDataURL()")}`;
const FARES = ['Wien<td>59', 'Linz<td>29', 'Graz<td>1.250', 'Zell<td>8', 'Bruck<td>199'];
const fares = (...order: number[]) => order.map((at) => `<tr><td>${FARES[at]} €`).join('');
const totalled = (total: string) =>
  `<table>${fares(0, 1, 2, 3, 4).replace('1.250', '1,250')}«|<tfoot><tr><td>Summe<td>${total}»</table>`;
const proseOver = (next: string) =>
  `<div style="width:200px;line-height:20px;height:«auto|48px»">${PROSE.slice(0, 70)}</div>${next}`;
const veiled = (events: string) =>
  `<style>#card::after{content:«none|''»;position:absolute;inset:0;background:#000;opacity:0;pointer-events:${events}}</style><div id=card style="position:relative;width:200px;border-radius:«0|9px»;background:#cde"><a href=/wien style="display:block;height:150px">Nach Wien</a><button style="position:absolute;right:0;top:0;z-index:1">♥</button></div>`;
const TOKEN = '<input type=hidden name=_token value=7>';
const CLEAR = 'position:fixed;inset:0';
const dialogIn = (row: string, place = CLEAR) =>
  `<ul><li style="height:90px;${row}"><div style="${place};background:#0008"><p style="background:#fff">Löschen? <button>Ja</button></div></ul>`;

/** By name: the kind, the edit, and what the sentence says. */
// prettier-ignore
export const MISTAKES: Record<string, [DefectKind, string, RegExp]> = {
  'a dialog in a row that is now lifted': ['distorted', dialogIn('«|transform:translate(0)»'), /is trapped in li.* does not cover the window/],
  'a dialog the size of the window in a row that is now positioned': ['distorted', dialogIn('«|position:relative»', 'position:absolute;top:0;left:0;width:100vw;height:100vh').replace('<ul>', '<body style=margin:0><ul style="padding:120px 0">'), /is trapped in li/],
  'a new dialog in a bar that blurs its ground': ['distorted', `${TITLE}«|${dialogIn('backdrop-filter:blur(4px)')}»`, /is trapped in/],
  'a date in a format that its field does not take': ['emptied', '<input type="date" aria-label="Abfahrt" value="«2027-03-30|30.03.2027»">', /"Abfahrt".* is empty.*"30.03.2027"/],
  'a badge that its card now cuts': ['clipped', badgeOn('top:-4px;right:-18px'), /"Neu".* is now cut off/],
  'a new item without the icon of its like': ['emptied', `<ul>${stops((name) => plated(name))}«|${plated('Graz', '')}»</ul>`, /div.plate.* is empty.* 3 older items/],
  'a picture that grows over the first letters of its text': ['covered', avatarOf('«40|64»px'), /is covered by img/],
  'markup that was escaped and cut short': ['junk_text', `${TITLE}«|<p>&lt;p&gt;Der Nachtzug fährt…</p>»`, /markup was escaped/],
  'grey links on a bar that takes a colour as bright': ['invisible', `<nav style="padding:20px;color:#9d9d9d;background:«#222|#2bb3a3»">Fahrplan</nav>`, /"Fahrplan".* a contrast of 1\.\d/],
  'a list with no items': ['emptied', `${TITLE}<ol>«${LIST}|»</ol>`, /is now empty: it had 3 items, from "Wien Meidling" on/],
  'a list with no items, in a plain wrapper with its filters': ['emptied', `${TITLE}<div><p><button>Alle Halte</button><button>Nur nachts</button></p><div class=grid>«${stops((name) => `<div>${name}: ${PROSE}</div>`)}|»</div></div>`, /is now empty: it had 3 items/],
  'a logo on a ground of its own colour': ['invisible', `<header style="padding:9px;background:«#fff|#1a223f»">${LOGO('#212121')}</header>`, /can no longer be made out: \d+% of it has about the colour of its new background, #1a223f/],
  'a chart that its card cuts': ['clipped', `<div style="overflow:hidden;height:«auto|170px»">${TITLE}<canvas></canvas></div>${paint(`c.fillStyle = 'teal'; ${COLUMNS}`)}`, /is cut off by \d+ px: .*div has overflow-y: hidden/],
  'a column that a gap has pushed out of its row': ['distorted', columnsOf('«|gap:16px»', '50%'), /"Linz Hafen".* has dropped below its row: .* gap: 16px/],
  'a list with no items, on a gradient': ['emptied', `${TITLE}<ul style="height:150px;background:linear-gradient(#8cf,#fff)">«${LIST}|»</ul>`, /is now empty/],
  'a header that has grown over the page': ['covered', `<header style="position:fixed;inset:0 0 auto;background:#eee">«|<p role=status style="margin:0;height:50px">Streik</p>»Bahn</header><p style="margin-top:40px">Abfahrten</p>`, /"Abfahrten".* is covered by header/],
  'a blank column': ['emptied', `<table>${stops((name, at) => `<tr><td>${name}<td>«${at + 7}:15|»`)}</table>`, /and 2 more\) is now empty/],
  'an error in place of the content': ['emptied', `${TITLE}«<ul>${LIST}</ul><p>Gleis 4</p><p>${PROSE}</p>|<p role=alert>Das ging schief</p>»`, /"Das ging schief".* shows in place of the content from "Wien Meidling" on/],
  'a drawn chart with only its axis': ['emptied', `${TITLE}<svg height=120>${AXIS}«${BARS}|»</svg>`, /no longer draws its data: it had 3 shapes/],
  'a painted chart with only its tinted labels and its legend': ['emptied', CHART(`c.fillRect(120, 0, 40, 8); «${COLUMNS}|»; c.fillStyle = '#64748b'; for (const y of [20, 70, 120]) c.fillRect(0, y, 12, 8)`), /no longer draws its data/],
  'a painted chart with only its axis': ['emptied', CHART(`«${COLUMNS}|»`), /no longer draws its data/],
  'a frame whose height is a share of nothing': ['emptied', `${TITLE}<div style="height:«90px|50%»;background:linear-gradient(red,blue)"></div>`, /has no height left.*it had 90 px, and now has height: 50%/],
  'an icon that names no symbol': ['emptied', `<svg hidden style="display:none"><symbol id=bed viewBox="0 0 8 8"><circle cx=4 cy=4 r=3 /></symbol></svg><button><svg width=20 height=20><use href="#«bed|bad»"/></svg> Liegewagen</button>`, /no longer draws anything/],
  'white text whose ground turned pale': ['invisible', `${TITLE}<p style="color:#fff;background:«#1d4ed8|#fcd34d»">${PROSE}</p>`, /is hard to read on its background.*1.4:1/],
  'dark text on a ground that was dark': ['invisible', `<body style="background:#111827;color:#eee">${TITLE}<p style="color:«#eee|#374151»">${PROSE}</p>`, /is hard to read on its background.*1.7:1/],
  'text with no opacity': ['invisible', `${TITLE}<p style="opacity:«1|0»">${PROSE}</p>`, /can no longer be seen: p has opacity: 0/],
  'text far to the left': ['invisible', `${TITLE}<p style="position:relative;left:«0|-2000px»">${PROSE}</p>`, /is now off the screen: p has position: relative/],
  'pale text in a text area': ['invisible', `${TITLE}<textarea style="color:«#000|#fdfdfd»">Fensterplatz bitte</textarea>`, /"Fensterplatz bitte"/],
  'a page that may not scroll': ['unreachable', `<html style="overflow:«auto|hidden»">${`<p>${PROSE}</p>`.repeat(9)}`, /cannot be scrolled to: html has overflow-y: hidden/],
  'a sidebar longer than the window': ['unreachable', `<aside style="position:fixed;inset:0 0 0 auto;overflow:«auto|visible»">${stops((name) => `<p style="height:150px"><a href=#>${name}</a></p>`)}</aside>`, /"Salzburg Süd".* lies outside the window/],
  'a closed dialog that still takes clicks': ['unreachable', `${TITLE}<button>Buchen</button><div id=veil style="${CLEAR};opacity:0;background:#000;«pointer-events:none|»"></div>`, /"Buchen".* cannot be clicked: div#veil lies unseen over it, with opacity: 0/],
  'a form that loses its token as it gains a button': ['dead_control', `<form method=POST>«${TOKEN}|»<input name=elements aria-label=Nachricht>«|<button>Senden</button>»</form>`, /form with "Senden".* no longer sends the field "_token"/],
  'a closed form that loses its token': ['dead_control', `${TITLE}<dialog><form method=post action=/halte>«${TOKEN}|»<button>Löschen</button></form></dialog>`, /A form no longer sends the field "_token"/],
  "a video under its dialog's backdrop": ['unreachable', `<div role=dialog><div id=veil style="${CLEAR};z-index:«1|3»;background:#000e"></div><video controls style="position:fixed;z-index:2"></video></div>`, /cannot be clicked: #veil lies over its dialog/],
  'a button whose icon no sheet draws': ['emptied', `${TITLE}«|<a href=/neu aria-label=Ändern style="display:inline-block;padding:4px 8px;border:1px solid"><i class="bi bi-pencil"></i></a>»`, /"Ändern".* shows nothing: no style sheet draws its icon, i.bi/],
  'fares that are sorted as text': ['distorted', `<table>«${fares(0, 1, 2, 3, 4)}|${fares(2, 4, 1, 0, 3)}»</table>`, /"1.250 €".* heads numbers that are sorted as text/],
  'a total that stops at a separator': ['junk_text', totalled('296,00 €'), /"296,00 €".* is a wrong total: "1,250 €" was read only up to its separator/],
  'a total that is joined as text': ['junk_text', totalled('0592912508199'), /is a wrong total: amounts such as "59 €" were joined as text/],
  'a fare of which only the sign is left': ['junk_text', '<table><tr><td>Wien<td>«59|€»<tr><td>Linz<td>«29|€»</table>', /"€".* lacks its amount: it was "59"/],
  'prose that outgrows its height, into a box': ['overlap', proseOver('<div style="height:60px;border:1px solid"></div>'), /"The night train.* runs into .*div: .*div has height: 48px/],
  'a link under the veil that is to darken it': ['unreachable', veiled('auto'), /"Nach Wien".* cannot be clicked: a pseudo-element of #card lies unseen over it/],
  'a dialog under its own backdrop': ['unreachable', `${TITLE}<div role=dialog style="position:fixed;top:80px;left:40px;padding:20px;background:#fff;z-index:«2|1»"><button>Buchen</button></div><div id=veil style="${CLEAR};z-index:1;background:#0005"></div>`, /"Buchen".* cannot be clicked: #veil lies over its dialog/],
  'a wide sidebar under the text': ['overlap', `<aside style="position:fixed;inset:0 auto 0 0;width:«90|300»px;background:#cfc;text-align:right"><p>Gleis 12</p></aside><main style="position:relative;margin:16px 0 0 100px">${PROSE}</main>`, /overlaps/],
  'a sidebar that no longer makes way on a phone': ['covered', `<aside style="position:fixed;inset:0 auto 0 0;width:280px;background:#cfc;display:«none|block»"><br><br><br><br><br><br>Gleis 12</aside>${TITLE}`, /"Nachtzüge".* is covered by aside/],
  'a dialog wider than the window': ['overflow', dialogOf('150vw'), /is now \d+ px wider than the window/],
  'a menu one row high': ['distorted', `${TITLE}<div style="overflow:auto;max-height:«200|30»px">${stops((name) => `<p>${name}</p>`).repeat(2)}</div>`, /is too low to show what it holds: it went from 200 px to 30 px/],
  'a field with no room for its text': ['distorted', `${TITLE}<input value="Salzburg Hauptbahnhof" style="width:«200|20»px">`, /is too narrow to show what it holds/],
  'an ellipsis that leaves a letter': ['distorted', `${TITLE}<p style="overflow:hidden;white-space:nowrap;text-overflow:ellipsis;max-width:«300|28»px">${PROSE}</p>`, /is too narrow.*max-width: 28px/],
  'a picture out of its ratio': ['distorted', `<img style="width:120px;height:«60|120»px">${PHOTO}`, /2.0 times too tall/],
  'an icon that lost its size': ['distorted', `${TITLE}<div style="width:200px"><svg «width=20|» ${STAR}</div>`, /grew from 20 px to 200 px wide/],
  'a word to a line': ['distorted', `<div style="width:«400|50»px"><p>${PROSE}</p></div>`, /is squeezed onto \d+ lines, from 2: .*div has width: 50px/],
  "the browser's font": ['distorted', `<body style="font-family:«sans-serif|var(--none)»">${TITLE}<p>${PROSE}</p>`, /fallen back to the browser's own font/],
  'a shade for a photo that lies over its caption': ['invisible', `<div style="position:relative;padding-top:120px;color:#234">Wien Meidling«|<div style="position:absolute;inset:0;background:linear-gradient(#0000 30%,#123e 70%)"></div>»</div>`, /"Wien Meidling".* cannot be told from its background/],
  "a white icon in a bar that is now white": ['emptied', `<nav style="background:«#345|#fff»"><button style="background:none;border:0"><span style="display:block;width:30px;height:30px;background:url('data:image/svg+xml,<svg xmlns=%22http://www.w3.org/2000/svg%22 viewBox=%220 0 9 9%22><path stroke=%22white%22 d=%22M1 3h7M1 6h7%22/></svg>')"></span></button></nav>`, /no longer draws anything/],
  'a headline that has lost its gradient, over a glow': ['invisible', `<div style="background:radial-gradient(#66e,#001 70%)"><h1 style="color:transparent;«background:linear-gradient(#fff,#ccf) text|»">Nachtzug nach Wien und Graz</h1><p><br><p><br></div>`, /"Nachtzug.* cannot be told from its background/],
  'a cell with no heading': ['distorted', `<table><tr><th>Halt<th>Zeit${stops((name, at) => `<tr><td>${name}«|<td>Gleis ${at}»<td>${at + 7}:15`)}</table>`, /"Zeit".* now stands over another column: there are 2 headings over 3 cells/],
  'a cell with no heading, in rows that can be selected': ['distorted', `<table><tr><th>Halt<th>Zeit${stops((name, at) => `<tr role=checkbox><th scope=row>${name}«|<td>Gleis ${at}»<td>${at + 7}:15`)}</table>`, /"Zeit".* now stands over another column/],
  'a footer twice': ['distorted', `${TITLE}«|<footer><a href=#>Impressum</a></footer>»<footer><a href=#>Impressum</a></footer>`, /is now on the page twice/],
  'the wrong encoding': ['junk_text', '<p>«Süd|SÃ¼d»</p>', /wrong character encoding/],
  'an entity escaped twice': ['junk_text', '<p>Bett &amp;«|amp;» Bad</p>', /escaped twice/],
  'escaped tags': ['junk_text', '<p>«<b>Neu</b>|&lt;b>Neu&lt;/b>»</p>', /its markup was escaped/],
  'a digit under the next box': ['covered', '<div style="display:flex;font:24px monospace"><div style="width:«140|116»px">12.345,67</div><div style="background:#def">Euro</div></div>', /"12.345,67".* is covered/],
  'a menu that containment cuts': ['clipped', `<div style="position:relative;height:60px;«|contain:paint»"><ul style="position:absolute;border:1px solid">${LIST}</ul></div>`, /is cut off.*has contain: paint/],
  'a menu that is cut off whole': ['clipped', `<header style="position:relative;«|overflow:hidden»">Halte<ul style="position:absolute">${LIST}</ul></header>`, /is cut off whole: header has overflow-y: hidden/],
  'a menu that scrolls, cut off by its card': ['clipped', menuIn('«|overflow:hidden»', 'overflow:auto'), /"Linz Hafen".* is cut off.*overflow-y: hidden/],
  'a menu that a transform places, cut off by its card': ['clipped', menuIn('«|overflow:hidden»', 'translate:0 2px'), /"Linz Hafen".* is cut off/],
  'a menu that opens off the screen': ['invisible', menuIn('width:60px', '«left|right»:0'), /"Wien Meidling".* is now off the screen/],
  'fields that a grid leaves no room': ['distorted', `<div style="display:grid;grid-template-columns:«1fr|440px minmax(0,1fr)»"><b>Halte</b><div>${FIELDS}</div></div>`, /"Wien Meidling".* is too narrow.*from 448 px to 8 px/],
  'fields that a row leaves no width at all': ['distorted', `<div style="display:flex"><b style="flex:none;width:«100|448»px">Halte</b><div style="flex:1;overflow:hidden">${FIELDS}</div></div>`, /"Wien Meidling".* is too narrow/],
  "buttons over a drawer's last field": ['covered', `<div style="${DRAWER}"><div style="height:200px"></div>${FIELDS}«|<div style="position:absolute;${FOOT}">${BUTTONS}</div>»</div>`, /"Salzburg Süd".* stays under/],
  'a drawer that no longer scrolls': ['unreachable', `<div style="${DRAWER};overflow:hidden"><div style="height:«100|330»px"></div>${FIELDS}</div>`, /"Wien Meidling".* cannot be scrolled to: .* has overflow-y: hidden/],
  'a centred dialog that has lost its top': ['unreachable', `<div style="${CLEAR};display:flex;align-items:center;overflow:auto"><div>${TITLE}<div style="height:«100|500»px"></div></div></div>`, /"Nachtzüge".* it lies above the start of/],
  "an icon's button that its toolbar has no room for": ['unreachable', toolbar('hidden'), /"Mehr".* is now out of sight/],
  'a dialog under a sticky header': ['covered', underHeader('«80|20»px'), /"Stornieren\?".* is covered by header/],
  'a dialog under a sticky bar that a banner has pushed down': ['covered', `<div style="height:60px"></div>${underHeader('«160|80»px')}`, /"Stornieren\?".* is covered by header/],
  'a toolbar of icons over the first line': ['covered', `<div style="position:relative;height:200px"><div style="position:absolute;«bottom|top»:0;width:100%;height:40px;background:#ddd">${`<svg width=24 height=24 ${STAR}`.repeat(3)}</div>Wien Meidling</div>`, /"Wien Meidling".* is covered by/],
  'an entity that a link has split': ['junk_text', `<p>Wien«&#39;|&amp;<a href=#>#39</a>;»s Bahnhof</p>`, /it was escaped twice/],
  'bars whose height is a share of nothing': ['emptied', `${TITLE}<div style="display:flex;align-items:end;«|min-»height:90px">${stops((_, at) => `<div style="flex:1;height:${at + 3}0%;background:teal"></div>`)}</div>`, /has no height left.*height: 30%/],
  "an icon on a field's text": ['overlap', `<div style="position:relative"><input placeholder="Bahnhof suchen" style="padding-left:«28|4»px"><svg style="position:absolute;left:6px;top:4px" width=16 ${STAR}</div>`, /"Bahnhof suchen".* has an icon drawn across it/],
  'boxes that run into each other': ['overlap', `<div style="display:flex">${stops((_, at) => `<div style="width:120px"><div style="width:«100|${at ? 100 : 150}»px;height:50px;border:1px solid"></div></div>`)}</div>`, /runs into .* by 32 px: it has width: 150px/],
};

// prettier-ignore
export const DESIGNS: Record<string, string> = {
  'a dialog in a page that is transformed whole': `<body style="margin:0;height:100vh;«|transform:translate(0)»">${dialogIn('')}`,
  'a question that is laid over its own row': `${TITLE}«|${dialogIn('position:relative', 'position:absolute;inset:0')}»`,
  'a bar that is fixed over the place that is kept for it': `«|<header style="margin:-16px;height:60px"><nav style="${CLEAR};height:60px;background:#eeec"><a href="/">Start</a></nav></header>»<p style="margin-top:70px">Wien`,
  'a date that is left open': '<input type="date" value="«|None»"><p>«Hin|Rück»fahrt',
  'a badge over the top of a card that now clips only its sides': badgeOn('top:-14px').replace('overflow:hidden', 'overflow-x:clip'),
  'a bar that is trimmed at its end': badgeOn('bottom:0;left:0;width:400px'),
  'markup in a new field': `${TITLE}«|<textarea><p>Guten Tag,\nliebe Gäste</textarea>»`,
  'a ribbon that its card trims': badgeOn('top:4px;right:-24px;rotate:45deg'),
  'a new item that is not ticked': `<ul>${stops((name) => plated(name, undefined, TICK))}«|${plated('Graz', '', TICK)}»</ul>`,
  'a picture that grows up to its text': avatarOf('«40|48»px'),
  'a text that names a tag': `${TITLE}«|<p>&lt;p&gt; beginnt einen Absatz</p>»`,
  'a logo that takes its colour from its new ground': `<header style="padding:9px;«|background:#1a223f;color:#fff»">${LOGO('currentColor')}</header>`,
  'a chart that its card scrolls': `<div style="overflow:auto;height:«auto|170px»">${TITLE}<canvas></canvas></div>${paint(`c.fillStyle = 'teal'; ${COLUMNS}`)}`,
  'a drawing that has ink only at its edge, on a page that changes': `<h2>«Halte|Nachtzüge»</h2><svg width=21 height=40 style="margin-left:.5px"><path d="M0 0h21v40h-21" fill=none stroke=#000 stroke-width=2 /></svg>`,
  'columns that are given the whole row': columnsOf('«|gap:16px»', '«50|100»%'),
  'columns that are told to wrap when they get narrow': columnsOf('«|gap:16px»', '50%«|;min-width:230px»'),
  'light letters on their own plate, on a ground that turns light': `<header style="padding:9px;background:«#123|#fff»"><svg width=120 height=30><path d="M0 0h50v30H0z" fill=#123 /><path d="M9 9h30v9H9z" fill=#fff /></svg></header>`,
  'cards of a fixed width that wrap': columnsOf('«|gap:200px»', '150px'),
  'a page that is locked behind a dialog where it was scrolled to': `<body style="«|position:fixed;top:-45px»"><header style="position:fixed;inset:0 0 auto;height:40px;background:#eee">Bahn</header><p style="margin-top:60px">Abfahrten</p>«|<div role=dialog aria-modal=true style="position:fixed;inset:0;padding:150px;background:#0005">Buchen</div>»`,
  'a dialog as wide as the window': dialogOf('100%'),
  'pale text that moves to where its ground is plainer': `<body style="background:repeating-linear-gradient(90deg,#fff 0 2px,#fefefe 0 3px,#fdfdfd 0 4px,#fcfcfc 0 5px) 0 0/100% 60px no-repeat #fff"><p style="margin:«10|90»px;font-weight:700;color:#2fb344">Pünktlich</p>`,
  'dark code that fades into the page': `<div style="position:relative;height:110px;overflow:hidden"><pre style="margin:0;background:#123;color:#eee">${'halt("Wien Meidling");\n'.repeat(9)}</pre>«|<div style="position:absolute;inset:40px 0 0;background:linear-gradient(#fff0,#fff 50%)"></div>»</div>`,
  'a shorter list': `${TITLE}<ol>«${LIST}|<li>${STOPS[1]}</li>»</ol>`,
  'a list of other things': `${TITLE}<ol>«${LIST}|${stops((_, at) => `<li>Wagen ${at}</li>`)}»</ol>`,
  'a list of which only a glyph is left': `<style>i::before { content: "#" }</style>${TITLE}<ul><li><i></i></li>«${LIST}|»</ul>`,
  'a list that moved': `${TITLE}<ol>«${LIST}|»</ol><hr><ul>«|${LIST}»</ul>`,
  'words that became dots': `<table>${stops((name) => `<tr><td>${name}<td>«frei|<div style="width:9px;height:9px;background:green"></div>»`)}</table>`,
  'a panel that is closed': `${TITLE}<section><div style="overflow:hidden;max-height:«200px|0»"><svg width=60 ${STAR}${PROSE}</div></section>`,
  'bars that became a line': CHART(`«${COLUMNS}|c.lineWidth = 2; c.moveTo(9, 120); c.lineTo(150, 20); c.lineTo(290, 90); c.stroke()»`),
  'bars that became grey': CHART(`«|c.fillStyle = 'gray';» ${COLUMNS}`),
  'buttons that wait for the pointer': `<style>p:hover b { opacity: 1 !important }</style><p>Wien <b style="opacity:«1|0»">Ändern</b></p>`,
  'a drawer that is put away': `${TITLE}<nav style="width:120px;margin-left:«0|-200px»">${stops((name) => `<a href=#>${name}</a><br>`)}</nav>`,
  'a page locked by a dialog': `<html style="«|overflow:hidden»">${`<p>${PROSE}</p>`.repeat(9)}«|<div style="${CLEAR};background:#0008"><p style="background:#fff">Stornieren?</p></div>»`,
  'a modal dialog over a button': '<button>Buchen</button>«|<dialog id=ask>Sicher?</dialog><script>ask.showModal()</script>»',
  'fewer rows beside a red count': `<b style="color:red">«6|1»</b><ol><li>Graz«${LIST}<li>Wels<li>Villach|»</ol>`,
  'a hidden field that goes with its visible one': `<form method=post>«<input name=tag><input type=hidden name=alter-tag>|»${TOKEN}<button>Senden</button></form>`,
  'a hidden field that gives way to another': `<form method=post>«${TOKEN}|<input type=hidden name=marke>»<button>Senden</button></form>`,
  'a second form for the same address': `«|<form method=post><button>Leeren</button></form>»<form method=post>${TOKEN}<button>Senden</button></form>`,
  "a carousel's arrow at the edge of its caption": `<div style="position:relative"><p style="margin:0 0 0 48px;font-size:14px">${PROSE}</p>«|<button aria-label=Zurück style="position:absolute;top:0;width:64px;height:40px;border:0;background:gold"></button>»</div>`,
  'a button whose icon a sheet draws': `<style>.stift::before { content: '+' }</style>${TITLE}«|<button aria-label=Neu><i class=stift></i></button>»`,
  'a button with a picture of its own, and an empty part': `${TITLE}«|<button aria-label=Neu style="width:30px;height:30px;background:radial-gradient(#000 30%,#fff 31%)"><span class=welle></span></button>»`,
  'times that are sorted past noon': `<ul>«<li>4:00<li>11:30<li>2:00<li>10:00<li>12:15|<li>10:00<li>11:30<li>12:15<li>2:00<li>4:00»</ul>`,
  'ratings that are sorted': `<ul>«<li>4.9<li>4.25<li>4.1<li>4.75<li>4.5|<li>4.1<li>4.25<li>4.5<li>4.75<li>4.9»</ul>`,
  'numbered names that are sorted': `<ul>«<li>Zug 1<li>Zug 2<li>Zug 3<li>Zug 10<li>Zug 11|<li>Zug 1<li>Zug 10<li>Zug 11<li>Zug 2<li>Zug 3»</ul>`,
  'fares that are sorted as numbers': `<table>«${fares(0, 1, 2, 3, 4)}|${fares(2, 4, 0, 1, 3)}»</table>`,
  'rows that are sorted by name, whose fares happen to run as text does': `<table>«${fares(0, 1, 2, 3, 4)}|${fares(2, 4, 1, 0, 3)}»</table>`.replaceAll('Wien', 'Melk').replaceAll('Graz', 'Aflenz'),
  'a total that is right': totalled('1,545 €'),
  "a house number beside the rows' own numbers": '<table><tr><td>1<td>Wien«|<td>123 Ring»<tr><td>2<td>Linz<tr><td>3<td>Graz</table>',
  'a tinted veil with a spinner': veiled('auto').replace('opacity:0', 'opacity:.3').replace('</style>', "#card::before{content:«none|''»;position:absolute;padding:9px;border:2px solid}</style>"),
  'a veil that lets clicks through': veiled('none'),
  'a logo that a shorter menu uncovers': `<div style="margin-top:30px;width:120px;height:90px;background:orange"><svg width=120 height=90><circle cx=9 cy=9 r=8 fill="#fff"/></svg></div><ul role=menu style="position:absolute;top:0;margin:0;width:200px;background:#fff;font:bold 24px/26px sans-serif;padding:0;list-style:none"><li>Wien«<li>Salzburg<li>Innsbruck<li>Bregenz|»</ul>`,
  'a fee below a column of fares': totalled('150 €'),
  'a sign that gets an element of its own': '<p>Wien <b>«€ 59|€</b><b>59,00»</b></p>',
  'fares that become a scale of signs': '<table><tr><td>Wien<td>«59|€€€»<tr><td>Linz<td>«9|€»</table>',
  'prose that outgrows its height, into free room': proseOver('<div style="margin-top:40px;height:60px;border:1px solid"></div>'),
  'the clear backdrop of a menu': `<button>Sortieren</button>«|<div style="${CLEAR}"></div><ul role=menu style="position:absolute;top:60px">${LIST}</ul>»`,
  'a logo that is asked to be large': `${TITLE}<svg style="width:«20|200»px" ${STAR}`,
  'a picture that is cropped': `<img style="width:120px;object-fit:cover;height:«60|120»px">${PHOTO}`,
  'a list that is given a few rows to scroll in': `${TITLE}<div style="overflow:auto;max-height:«400|110»px">${stops((name) => `<p>${name}</p>`).repeat(4)}</div>`,
  'a field that is cut down to its digit': `${TITLE}<input value=2 style="width:«200|24»px">`,
  'times in a coarser format': `<table>${stops((name, at) => `<tr><td>${name}<td>«${at + 7}:15|heute»`)}</table>`,
  'other rows, which all have a count of 0': `<table>${stops((name, at) => `<tr><td>«${name}|Wagen ${at}»<td>«${at + 7}|0»`)}</table>`,
  'a menu that scrolls within its card': menuIn('height:100px;«|overflow:hidden»', 'overflow:auto;max-height:70px'),
  'a search field that is folded to its icon': `${TITLE}<div style="width:«200|12»px"><input style="box-sizing:border-box;width:100%"></div>`,
  'labels in a sidebar that is folded to a rail': `<style>p { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }</style><div style="display:grid;grid-template-columns:«200|24»px 1fr"><div style="display:flex;min-width:0"><svg style="flex:none;width:21px" ${STAR}<p>Wien Meidling</p></div>${TITLE}</div>`,
  'buttons over a field that scrolls out from under them': `<div style="${DRAWER}"><div style="height:100%;overflow:auto"><div style="height:200px"></div>${FIELDS}<div style="height:60px"></div></div>«|<div style="position:absolute;${FOOT}">${BUTTONS}</div>»</div>`,
  'buttons in a text area': `<div style="${DRAWER}"><textarea style="box-sizing:border-box;width:100%;height:100%"></textarea>«|<div style="position:absolute;right:8px;bottom:8px">${BUTTONS}</div>»</div>`,
  'a shell that is locked by a dialog': `<div style="«|height:280px;overflow:hidden»"><div style="height:280px"></div>Gleis <b>4</b></div>«|<div style="${CLEAR};background:#0008"><p style="background:#fff">Stornieren?</p></div>»`,
  'a toolbar that scrolls': toolbar('auto'),
  'a dialog just below a sticky header': underHeader('«80|62»px'),
  'a list that is doubled to run in a loop': `<style>@keyframes go { to { margin-top: -1px } }</style><ol style="animation:go 9s infinite">${LIST}«|${LIST}»</ol>`,
  'a serif font': `<body style="font-family:«sans-serif|'Times New Roman', serif»"><p>${PROSE}</p>`,
  'a last column with no heading': `<table><tr><th>Halt<th>Zeit${stops((name, at) => `<tr><td>${name}<td>${at + 7}:15«|<td><button>Buchen</button>»`)}</table>`,
  'pages to turn, above and below': `<nav><a href=#>Weiter</a></nav><ol>${LIST}</ol>«|<nav><a href=#>Weiter</a></nav>»`,
  'accents before quotation marks': '<p>«Gut|„Spaß“, “IRMÃ”, café&nbsp;&raquo;»</p>',
  'a spoiler': '<p>Der Täter ist <span style="«|background:#222;color:#222;cursor:pointer»">der Schaffner</span>.</p>',
  'a skeleton': `${TITLE}«|<p style="background:#ddd;color:transparent;user-select:none">Wien Meidling</p>»`,
  'a bar that asks for consent': `<button style="position:fixed;bottom:8px">Nach oben</button>«|<div style="position:fixed;inset:auto 0 0;padding:16px;background:#eee">Wir zählen Ihre Besuche. <button>Gut</button></div>»`,
  'a marquee that stands still': `<div style="overflow:hidden"><div style="display:flex;gap:40px;white-space:nowrap">«Wien|${stops((name) => `<b>${name}</b>`).repeat(2)}»</div></div>`,
  'a teaser that fades': `<div style="position:relative;width:200px;overflow:hidden;«|max-height:56px»">${PROSE}«|<div style="position:absolute;inset:auto 0 0;height:30px;background:linear-gradient(transparent,#fff)"></div>»</div>`,
};
