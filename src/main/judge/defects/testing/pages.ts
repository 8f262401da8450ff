// Small pages with one defect each, and pages that only look as if they had one.
import type { DefectKind } from '../../../../shared/verdicts.ts';

const PROSE = 'The night train leaves from platform nine and calls at every station on the coast.';
const svg = (body: string) =>
  `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" width="200" height="80">${body}</svg>`)}`;
const PHOTO = svg(
  '<filter id="n"><feTurbulence baseFrequency=".08"/></filter><rect width="200" height="80" fill="#357"/><rect width="200" height="80" filter="url(#n)"/>',
);
const CLEAR = svg('<circle cx="190" cy="70" r="6"/>');
const three = (item: (n: number) => string) => [1, 2, 3].map(item).join('');
const BAR = 'position:fixed;left:0;right:0;background:#234;color:#fff;padding:16px';

/** By name: the kind, the markup, and what the sentence says. */
// prettier-ignore
export const HARMFUL: Record<string, [DefectKind, string, RegExp]> = {
  'a fixed width': ['overflow', '<div id=plan style="width:700px;background:#def">Plan</div>', /#plan\) makes the page scroll sideways, 716 px wide in a window of 480 px.*#plan has width: 700px/],
  'a wide block in a row that sticks out a little': ['overflow', '<div style="margin-right:-18px"><h2 style="width:900px">Plan</h2></div>', /h2 has width: 900px/],
  'a grid that does not fit': ['overflow', `<div class=grid style="display:grid;grid-template-columns:repeat(3,200px)">${three((n) => `<p style="border:1px solid">Car ${n}</p>`)}</div>`, /div.grid has grid-template-columns: repeat\(3, 200px\)/],
  'a table that stretches the layout round it': ['overflow', `<div class="css-19xq4 layout" style="min-width:fit-content;background:#def"><h1>Trips</h1><div style="padding:8px"><table class=fares><tr>${three(() => `<td>${'Coast'.repeat(6)}`)}</table></div></div>`, /\(div.layout\) makes the page scroll sideways.*: table.fares is \d+ px wide\.$/],
  'a line that may not wrap': ['overflow', `<p style="white-space:nowrap">${PROSE}</p>`, /scroll sideways.*white-space: nowrap/],
  'a right-to-left page that is too wide': ['overflow', '<body dir=rtl><p style="width:700px;background:#def">מסלול</p>', /scroll sideways/],
  'an app shell whose panel is too wide': ['overflow', '<main style="position:fixed;inset:0;overflow-y:auto"><h1>Trips</h1><p style="width:800px;background:#def">Plan</p></main>', /800 px wide in a panel of 480 px/],
  'a page too wide for its half of a split view': ['overflow', `<div style="position:fixed;inset:0 0 0 55%;overflow:auto"><div style="width:800px;background:#def"><h1>Trips</h1><p>${PROSE}</p><pre>9:15</pre></div></div>`, /800 px wide in a panel of 216 px/],
  'a wide block in a panel under the title': ['overflow', '<h1>Trips</h1><main style="position:fixed;inset:70px 0 0;overflow-y:auto"><p style="width:800px;background:#def">Plan</p></main>', /800 px wide in a panel of 480 px/],
  'text before the start of a panel that scrolls': ['clipped', '<div style="overflow:auto"><h2 style="margin-left:-60px">Departures</h2></div>', /"Departures".* is cut off.*scrolls no further left, and h2 has margin/],
  'a dialog that scrolls, half off an overlay that scrolls': ['clipped', '<div style="position:fixed;inset:0;overflow:auto;background:#0008"><div role=dialog style="overflow:auto;width:400px;translate:-120px 40px;background:#fff"><h2>Departures and arrivals</h2></div></div>', /"Departures and arrivals".* is cut off.*scrolls no further left/],
  'text past the left edge': ['overflow', '<h2 style="margin-left:-60px">Departures</h2>', /"Departures".* runs off the screen.*margin/],
  'text past an edge that cannot be scrolled': ['overflow', `<body style="overflow-x:hidden"><p style="white-space:nowrap">${PROSE}</p>`, /runs off the screen/],
  'a button that its row has no room for': ['overflow', '<html style="overflow-x:hidden"><div style="position:fixed;inset:8px 8px auto;height:2px"></div><div style="display:flex;gap:40px"><h2 style="flex:0 0 100%">Trips</h2><button>Export</button></div>', /"Export".* is pushed off the screen/],
  'a label wider than its button': ['overflow', '<button style="width:60px;white-space:nowrap;border:0;background:#9cf">Reserve a window seat</button>', /"Reserve a window seat".* sticks out of button.*width: 60px/],
  'text taller than its card': ['overflow', `<div class=card style="width:200px;height:30px;border:1px solid">${PROSE}</div>`, /sticks out of div.card.*height: 30px/],
  'a picture wider than its card': ['overflow', `<div style="width:120px;padding:8px;background:#eee"><img alt=Coast src="${PHOTO}"></div>`, /"Coast".* sticks out/],
  'a line cut at its end': ['clipped', `<p id=note style="width:200px;overflow:hidden;white-space:nowrap">${PROSE}</p>`, /is cut off.*#note has overflow-x: hidden; width: 200px/],
  'a form button narrower than its label': ['clipped', '<input type=submit value="Cancel this booking" style="width:70px">', /"Cancel this booking".* is cut off.*width: 70px/],
  'a line cut in half': ['clipped', '<h2 style="height:16px;overflow:hidden">Departures</h2>', /"Departures".* is cut off.*height: 16px/],
  'rows cut from a paragraph': ['clipped', `<p style="width:200px;height:45px;overflow:hidden">${PROSE}</p>`, /is cut off/],
  'a card that loses its link': ['clipped', '<div style="height:30px;overflow:hidden;background:#def">Orders<br><br><a href=#>Show more</a></div>', /"Show more".* is cut off/],
  'an ellipsis that a flex box ignores': ['clipped', `<p style="display:flex;width:200px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis">${PROSE}</p>`, /is cut off/],
  'text pulled onto text': ['overlap', '<p>Leaves at nine</p><p class=up style="margin-top:-36px">Arrives at noon</p>', /"Arrives at noon".* overlaps "Leaves at nine".*p.up has margin: -36px/],
  'rows with no height': ['overlap', `<p style="width:300px;line-height:4px">${PROSE}</p>`, /^"The night.* overlaps itself.*line-height: 4px/],
  'a column too narrow for its text': ['overlap', '<div style="display:flex"><b style="width:40px;white-space:nowrap">Departure time</b><i>Nine sharp</i></div>', /b has width: 40px/],
  'a heading under a fixed header': ['covered', `<header style="${BAR};top:0">Rail</header><h2 style="margin:0">Departures</h2>`, /"Departures".* is covered by header.*position: fixed/],
  'a button under a box': ['covered', '<button>Pay now</button><div id=promo style="position:absolute;inset:0 0 auto;height:60px;background:#fff"></div>', /"Pay now".* is covered by #promo/],
  'a button on a button': ['covered', '<button style="display:block;width:99px;height:30px">Pay now</button><button style="display:block;width:99px;height:30px;translate:0 -30px">Go back</button>', /"Pay now".* is covered/],
  'a field under a box': ['covered', '<input aria-label=Email><div style="position:absolute;inset:0 0 auto;height:60px;background:#fc0"></div>', /"Email".* is covered/],
  'text under a picture': ['covered', `<p>Leaves at nine</p><img style="position:absolute;top:0" src="${PHOTO}">`, /is covered by img/],
  'text under a pseudo-element': ['covered', '<style>p::after{content:"";position:absolute;inset:0;background:#9cf}</style><p style="position:relative">Leaves at nine</p>', /covered by the ::before or ::after of p/],
  'content under a sidebar': ['covered', '<aside style="position:fixed;inset:0 auto 0 0;width:120px;background:#eee"><br><br><br>Menu</aside><p>Leaves at nine</p>', /is covered by aside/],
  'white on white': ['invisible', '<button style="border:0;background:none;color:#fff">Pay now</button>', /"Pay now".* cannot be told from its background.*color: #ffffff on #ffffff/],
  'dark on dark, in another colour space': ['invisible', '<p style="background:#181818;color:oklch(.25 .02 260)">Leaves at nine</p>', /on #181818, a contrast of 1.1:1/],
  'nearly no opacity': ['invisible', '<div style="opacity:.04"><p>Leaves at nine</p></div>', /opacity: 0.04/],
  'a value that cannot be seen in its field': ['invisible', '<input value="Ada Byron" style="color:#fff">', /"Ada Byron"/],
  'unseen text in a shadow root': ['invisible', `<x-fare></x-fare><script>document.querySelector('x-fare').attachShadow({mode:'open'}).innerHTML='<p style="color:#fff">Fare</p>'</script>`, /x-fare >>> p/],
  'an image that is none': ['broken_image', '<img alt=Map width=80 height=60 src="data:image/png,oops">', /An inline image \(body > img\) does not load/],
  'a price that is no number': ['junk_text', '<p class=whitespace-pre-wrap>Total <b>$NaN</b></p>', /"\$NaN".*a number could not be worked out/],
  'undefined in a field': ['junk_text', '<input value=undefined>', /"undefined"/],
  'junk in an iframe': ['junk_text', '<iframe srcdoc="<p>[object Object]</p>"></iframe>', /iframe >>> /],
  'a raw translation key': ['junk_text', '<h2>checkout.summary.title</h2>', /a translation is missing/],
  'a raw key on a button': ['junk_text', '<button>cart.pay</button>', /"cart.pay"/],
};

// prettier-ignore
export const HARMLESS: Record<string, string> = {
  'an ellipsis': `<p style="width:200px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis"><a href=#>${PROSE}</a></p>`,
  'a line clamp': `<p style="width:200px;overflow:hidden;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2">${PROSE}</p>`,
  'a teaser with a button for the rest': `<p style="width:200px;height:34px;overflow:hidden">${PROSE}</p><button aria-expanded=false>Weiterlesen</button>`,
  'text for screen readers': '<p>Fares<span style="position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%);white-space:nowrap">for undefined readers</span></p><a href=# style="position:absolute;left:-999px">Skip</a><h1 style="text-indent:-999px;overflow:hidden">Logo</h1>',
  'a table that scrolls': `<div style="overflow:hidden;border:1px solid"><div style="overflow-x:auto"><table style="white-space:nowrap"><tr>${three(() => `<td>${PROSE}`)}</table></div></div>`,
  'a table that is scrolled, or starts at its right': ['ltr', 'rtl'].map((dir) => `<div dir=${dir} style="overflow-x:auto;white-space:nowrap">${PROSE}</div>`).join('') + '<script>document.querySelector("div").scrollLeft = 40</script>',
  'a board of columns': `<main style="position:fixed;inset:0;overflow:auto"><div style="display:flex;gap:8px;width:max-content">${three((n) => `<div style="width:200px;height:260px;background:#def">Stage ${n}</div>`)}</div></main>`,
  'a carousel': `<div style="overflow:hidden"><div style="display:flex;transform:translateX(-90px)">${three((n) => `<p style="flex:0 0 260px;background:#def">Slide ${n} shows the whole coast line</p>`)}</div></div>`,
  'slides on top of each other': `<div style="display:grid">${three((n) => `<p style="grid-area:1/1;background:#def">Slide ${n}</p>`)}</div>`,
  'a marquee': `<style>@keyframes go{to{margin-left:-50px}}</style><div style="overflow:hidden"><p style="white-space:nowrap;animation:go 9s infinite">${PROSE}</p></div>`,
  'a closed panel': `<p>Fares</p><div style="height:0;overflow:hidden">${PROSE}</div>`,
  'a closed drawer in the flow of the page': '<body style="overflow-x:hidden;display:flex;margin:0;height:100vh"><p style="flex:0 0 100%">Fares</p><nav style="flex:0 0 200px;background:#eee">Menu</nav>',
  'a closed drawer': '<p>Fares</p><nav style="position:fixed;top:0;left:100%;width:200px;background:#eee">Menu</nav>',
  'an open dialog': `${three(() => `<p>${PROSE}</p>`)}<dialog id=d>Cancel the trip?</dialog><script>d.showModal()</script>`,
  'a dialog of plain boxes': `${three(() => `<p>${PROSE}</p>`)}<div style="position:fixed;inset:0;background:#0008"></div><div style="position:fixed;inset:50px;background:#fff">Cancel the trip?</div>`,
  'an open menu with no role': `<div><button>Sort</button><ul style="position:absolute;margin:4px 0;background:#eee"><li>By price<li>By time</ul></div><p>${PROSE}</p>`,
  'a veil over a panel that loads': `<div style="position:relative">${PROSE}<div style="position:absolute;inset:0;background:#fffc"></div></div>`,
  'a tooltip': `<p>${PROSE}</p><div role=tooltip style="position:absolute;top:14px;background:#000;color:#fff;padding:4px">Runs daily</div>`,
  'a bar at the foot of the window': `${`<p>${PROSE}</p>`.repeat(9)}<div style="${BAR};bottom:0">3 seats left</div>`,
  'a header over a page that is scrolled': `<header style="${BAR};top:0">Rail</header>${`<p>${PROSE}</p>`.repeat(9)}<script>scrollTo(0, 70)</script>`,
  'a badge on a corner': '<button style="position:relative;padding:6px">Inbox<b style="position:absolute;top:-6px;right:-8px;background:#c00;color:#fff;border-radius:9px;padding:0 5px">3</b></button>',
  'a pile of avatars': three((n) => `<b style="display:inline-block;width:30px;margin-right:-14px;background:#${n}${n}9;color:#fff">AB</b>`),
  'text on a photo': `<h2 style="width:200px;background:url('${PHOTO}');color:#fff">The coast</h2>`,
  'a clear picture over text': `<p>Leaves at nine</p><img style="position:absolute;top:0" src="${CLEAR}">`,
  'text over a box that comes later': '<p style="position:relative;z-index:1">Leaves at nine</p><div style="position:absolute;inset:0 0 auto;height:60px;background:#fe9"></div>',
  'text filled with a gradient': '<h2 style="background:linear-gradient(#c06,#06c);background-clip:text;color:transparent">Departures</h2>',
  'a figure in a drawing, on the colour of the text round it': '<svg width=20 height=20 style="color:#567"><circle cx=10 cy=10 r=10 fill=currentColor /><text x=7 y=13 font-size=7 fill=#fff>2</text></svg>',
  'white text with an outline': '<h2 style="color:#fff;-webkit-text-stroke:1px #000">Departures</h2>',
  'a disabled control': '<button disabled style="border:0;background:#eee;color:#ddd">Pay now</button>',
  'a disabled control under its own veil': '<style>button::after{content:"";position:absolute;inset:0;background:#eee}</style><button disabled style="position:relative">Pay now</button>',
  'tight leading': '<h1 style="width:200px;line-height:.85">Departures and arrivals</h1>',
  'turned labels': three((n) => `<span style="display:inline-block;width:24px;white-space:nowrap;rotate:-60deg;margin-top:60px">Month number ${n}</span>`),
  'a card that is laid over a banner': '<div style="height:60px;background:#9cf"><p style="position:relative;top:40px;width:200px;background:#eee">Leaves at nine</p></div>',
  'a wrapper that nobody sees': `<div style="background:#fff"><p style="background:#9cf">Basic</p><p style="float:left;background:#eee">${PROSE}</p></div>`,
  'code samples': '<pre>const total = NaN; // {{name}}</pre><p>It gives <code>undefined</code></p>',
  'names with dots': '<p>ada.byron</p><p>header.png</p><p>help.example.com</p><p>user.created</p><button>next.js</button>',
};
