export const STYLES = /* css */ `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f6f8, #0f1013);
  --card: light-dark(#fff, #18191e);
  --sunken: light-dark(#f1f1f4, #101114);
  --line: light-dark(#e2e2e8, #2b2d35);
  --ink: light-dark(#1a1b20, #ececf1);
  --quiet: light-dark(#5d606c, #a0a3b0);
  --accent: light-dark(#4650d4, #9aa2ff);
  --good: light-dark(#116b3b, #5fd394);
  --bad: light-dark(#b81f2d, #ff8f96);
  --warn: light-dark(#855200, #f0bb58);
}
* { box-sizing: border-box; margin: 0 }
body { background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 15px/1.5 system-ui, -apple-system, 'Segoe UI', sans-serif }
main { max-width: 1388px; margin: auto; padding: 48px clamp(12px, 3vw, 32px) 80px; display: grid;
  grid-template-columns: minmax(0, 1fr); gap: 20px }
ol, ul { list-style: none; padding: 0 }
a { color: var(--accent) }
code, pre { font: 13px/1.5 ui-monospace, Menlo, Consolas, monospace }
:focus-visible, .frame:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 2px }
.aside, figcaption, article time, .story time { color: var(--quiet); font-size: 13px }
time { font-variant-numeric: tabular-nums; white-space: nowrap }

.cover { display: grid; gap: 4px; margin-bottom: 8px }
.brand { color: var(--accent); font-size: 13px; font-weight: 600 }
h1 { font-size: 30px; line-height: 1.2; letter-spacing: -0.02em }
nav ol { display: flex; flex-wrap: wrap; gap: 8px; margin-top: 14px }
nav a { display: block; border-radius: 99px; text-decoration: none }
.badge { display: inline-block; padding: 2px 10px; border-radius: 99px; font-size: 13px;
  font-weight: 600; white-space: nowrap; background: color-mix(in srgb, currentColor 11%, transparent) }
.good { color: var(--good) } .bad { color: var(--bad) }
.warn { color: var(--warn) } .quiet { color: var(--quiet) }

article, .story { background: var(--card); border: 1px solid var(--line); border-radius: 14px;
  scroll-margin: 16px }
article:target { border-color: var(--accent) }
article > header, .story h2 { display: flex; align-items: center; gap: 12px; padding: 14px 20px;
  border-bottom: 1px solid var(--line) }
h2 { flex: 1; display: flex; align-items: center; gap: 10px; font-size: 15px; font-weight: 600 }
h3, .minor { margin: 20px 0 6px; color: var(--quiet); font-size: 12px; font-weight: 600 }
.body { display: flex; flex-wrap: wrap; align-items: flex-start; gap: 12px 28px; padding: 20px }
.body + .body { border-top: 1px solid var(--line) }
h2.view { margin-bottom: 6px; font-size: 14px }
.facts { flex: 1 1 320px; min-width: 0 }
.reason { font-size: 16px }
pre, .gone { padding: 12px 14px; border-radius: 8px; background: var(--sunken); white-space: pre-wrap }
.warnings li { margin-top: 6px; padding: 2px 10px; border-left: 3px solid var(--warn) }

.defect { --kind: #c2300b } .removed { --kind: #cf2233 } .added { --kind: #15803d } .text { --kind: #2563eb }
.recoloured { --kind: #9333ea } .moved { --kind: #b45309 } .changed { --kind: #be185d }
.changes li { display: flex; gap: 10px; padding: 4px 0 }
.changes b, .box b { flex: none; min-width: 18px; height: 18px; padding: 0 4px; border-radius: 5px;
  background: var(--kind); color: #fff; font-size: 11px; line-height: 18px; text-align: center;
  white-space: nowrap }
.changes b { margin-top: 2px }
.changes code:not(.aside) { white-space: nowrap }
.files { display: flex; flex-wrap: wrap; gap: 0 20px }
.changes i { display: inline-block; width: 11px; height: 11px; margin-right: 5px; border-radius: 3px;
  vertical-align: -1px; outline: 1px solid var(--line) }

.frames { flex: 0 1 calc(var(--points) + 2px); min-width: 0 }
.wide { flex: 3 1 560px; min-width: 0 }
.frame, .sheet { border: 1px solid var(--line); border-radius: 10px; overflow: clip }
.sheet { display: block; max-width: 100%; max-height: 80vh; margin: auto }
.stage { position: relative; background: var(--sunken) }
.layer, .stage input { position: absolute; inset: 0; width: 100%; height: 100% }
.split .before { clip-path: inset(0 calc(100% - var(--split)) 0 0) }
.split .after { clip-path: inset(0 0 0 var(--split)) }
.stage input { opacity: 0; cursor: ew-resize; appearance: none; touch-action: pan-y }
.stage input::-webkit-slider-thumb { appearance: none; width: 1px; height: 100vh }
.stage input::-moz-range-thumb { width: 1px; height: 100%; border: 0 }
.divider { position: absolute; top: 0; bottom: 0; left: var(--split); width: 2px; margin-left: -1px;
  display: flex; align-items: flex-end; background: #fff; box-shadow: 0 0 0 1px #0004 }
.divider::after { content: '‹ ›' / ''; flex: none; width: 30px; margin-left: -14px; border-radius: 50%;
  background: #fff; color: #1a1b20; font-weight: 700; line-height: 28px; height: 30px;
  text-align: center; box-shadow: 0 1px 5px #0007;
  position: sticky; bottom: 24px; margin-bottom: 24px }
.box { position: absolute; border-radius: 2px; outline: 2px solid var(--kind); outline-offset: 2px;
  pointer-events: none }
.box b { position: absolute; top: -14px; left: -14px }
.frames:has([type='checkbox']:not(:checked)) .box { display: none }
figcaption { display: flex; justify-content: space-between; gap: 12px; margin-bottom: 6px }
figcaption label { display: flex; align-items: center; gap: 6px; accent-color: var(--accent) }

.story ol { padding: 12px 20px }
.story li { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 16px; padding: 5px 0 }
.story strong { width: 90px; font-weight: 600 }
.story li > span { flex: 1 1 260px; white-space: pre-wrap }
.story .sent_back strong, .story .sent_back a { color: var(--bad) }

.prompt { margin-top: 8px; white-space: pre-wrap }
.outcome { margin-top: 12px }
.prose { padding: 16px 20px; white-space: pre-line }
.prose > * + * { margin-top: 8px }
.story .prose :is(ol, ul) { padding: 0 0 0 22px; list-style: revert }
.story .prose li { display: list-item; padding: 0 }
.prose :is(td, th) { padding-right: 16px; text-align: left }
.file { padding: 10px 20px }
.hunk { padding: 6px 0; border-radius: 0; background: none; border-top: 1px solid var(--line); tab-size: 2 }
.hunk span { display: block; padding: 0 12px 0 10ch; text-indent: -10ch }
.hunk i { display: inline-block; width: 10ch; padding-right: 1ch; color: var(--quiet); font-style: normal;
  text-align: right; text-indent: 0; white-space: pre; user-select: none }
.line-added { background: color-mix(in srgb, var(--good) 11%, transparent) }
.line-removed { background: color-mix(in srgb, var(--bad) 10%, transparent) }

@media print { article { break-inside: avoid } nav { display: none } }
`;
