import { html } from './markup.js';

/** How many of the classes c0, c1, … there are. */
export const COLORS = 7;

export const styles = html`<style>
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1a202b; --soft: #5f6978; --rule: #e3e6ec; --bad: #c92a2a; --ground: #c5cbd6 }
@media (prefers-color-scheme: dark) {
  :root { --page: #101319; --card: #191e27; --ink: #e7eaf0; --soft: #98a2b3; --rule: #2b3240; --bad: #ff7b72; --ground: #394253 }
}
.c0 { --color: #2f7de1 } .c1 { --color: #17a374 } .c2 { --color: #e69a17 } .c3 { --color: #9460e0 } .c4 { --color: #1fb0c9 } .c5 { --color: #e0603c } .c6 { --color: #8a8f3c }
* { box-sizing: border-box }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
main { max-width: 1160px; margin: auto; padding: 24px 16px 48px }
section, header { background: var(--card); border: 1px solid var(--rule); border-radius: 12px; padding: 24px 28px; margin-bottom: 20px }
header { border-top: 5px solid var(--color, var(--bad)) }
h1 { font-size: 40px; line-height: 1.15; margin: 4px 0 10px; letter-spacing: -0.02em }
h1 span { color: var(--color) }
h2 { font-size: 22px; margin: 0 }
h3 { font-size: 14px; margin: 0 0 6px }
p, ul { margin: 4px 0 } ul { padding-left: 20px } li { margin: 3px 0 }
.lead { font-size: 18px; margin-bottom: 10px }
.note, figcaption, thead th, dt { color: var(--soft) }
.bad { color: var(--bad) }
.tag { font-weight: 600; color: var(--ink); margin-right: 4px }
.tag::before { content: ''; display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 3px; background: var(--color) }
.badge { font-size: 12px; font-weight: 600; padding: 1px 8px; border-radius: 10px; background: var(--ink); color: var(--card) }
.scroll { overflow-x: auto; margin-top: 12px }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: 7px 10px; text-align: left; white-space: nowrap; border-bottom: 1px solid var(--rule) }
th { font-weight: 500 } th:first-child { padding-left: 0 }
.number { text-align: right } .wide { white-space: normal; min-width: 240px }
.bar { width: 130px; min-width: 70px; padding-right: 0 }
.bar i { display: block; height: 10px; min-width: 2px; border-radius: 3px; background: var(--color) }
.matrix th, .matrix td { padding-block: 3px } .matrix td, .matrix thead th { text-align: center }
.matrix th[rowspan] { font-weight: 600; vertical-align: top }
figure { margin: 0 } figcaption { font-size: 13px; margin-top: 4px }
.pictures, .charts { display: grid; gap: 16px; margin-top: 22px }
.pictures { grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)) } .pictures figure { max-width: 540px }
.charts { grid-template-columns: repeat(auto-fit, minmax(min(380px, 100%), 1fr)); column-gap: 32px } .charts figure { max-width: 640px }
svg { display: block; width: 100% }
.picture { background: var(--page); border-radius: 8px; stroke-linejoin: round }
.picture * { fill: color-mix(in srgb, var(--paint) var(--strength), var(--tint)); stroke: color-mix(in srgb, var(--paint) 45%, #000) }
.picture .body { --paint: var(--color) } .picture .astray { --paint: #e5484d }
.picture .ground { --paint: var(--ground); stroke: color-mix(in srgb, var(--paint) var(--strength), var(--tint)) }
.picture .sensor { fill: #8882; stroke: #8886 }
.picture .line { fill: none; stroke: var(--soft); stroke-width: 5 }
.picture circle.spot { fill: var(--page); fill-opacity: 0.8; stroke: var(--bad); stroke-width: 5 }
.picture text.spot { fill: var(--bad); font: 700 32px system-ui, sans-serif; text-anchor: middle; dominant-baseline: central }
.pictures .flawed { grid-column: 1 / -1; max-width: none; display: grid; gap: 4px 24px; grid-template-columns: repeat(auto-fit, minmax(min(380px, 100%), 1fr)); align-items: start }
.flawed figcaption { font-size: 14px; color: var(--ink) } .flawed ol { margin: 2px 0; padding-left: 28px } .flawed p { margin-top: 10px }
code { font: 13px ui-monospace, monospace; background: var(--page); border-radius: 4px; padding: 2px 6px; user-select: all; white-space: pre-wrap }
.l0 { --strength: 66%; --tint: #000 } .l1 { --strength: 82%; --tint: #000 } .l2 { --strength: 94%; --tint: #000 }
.l3 { --strength: 88%; --tint: #fff } .l4 { --strength: 70%; --tint: #fff }
.chart text { fill: var(--soft); font-size: 11px }
.rule { stroke: var(--rule) }
.series { fill: none; stroke: var(--color); stroke-width: 1.8; stroke-linejoin: round }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 6px 24px; margin: 12px 0 0 } dd { margin: 0 }
@media (max-width: 600px) { section, header { padding: 16px } h1 { font-size: 30px } dl { display: block } dd { margin-bottom: 8px } }
</style>`;
