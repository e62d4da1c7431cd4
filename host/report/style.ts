import { html } from "./markup.ts";

// A colour class sets `color`, and shapes draw with `currentColor`, so the page needs no inline styles.
// prettier-ignore
export const STYLE = html`<style>
  @page {
    margin: 16mm 14mm;
    @bottom-right { content: counter(page) " of " counter(pages); font: 8pt sans-serif; color: #586171; }
  }
  * { box-sizing: border-box; print-color-adjust: exact; }
  body {
    margin: 0;
    background: #f1f2f5;
    color: #1b2029;
    font:
      14px/1.5 system-ui,
      -apple-system,
      "Segoe UI",
      Roboto,
      Arial,
      sans-serif;
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }
  main {
    max-width: 920px;
    margin: 24px auto;
    padding: 44px 52px;
    background: #fff;
    border-radius: 8px;
    box-shadow: 0 1px 3px #1419231f;
  }
  h1 { margin: 2px 0 6px; font-size: 30px; line-height: 1.2; letter-spacing: -0.02em; }
  h2 { margin: 40px 0 12px; padding-bottom: 6px; border-bottom: 2px solid #1b2029; font-size: 19px; }
  h2 small { margin-left: 6px; color: #586171; font-size: 13px; font-weight: 400; }
  h3,
  .eyebrow {
    margin: 26px 0 8px;
    color: #586171;
    font-size: 11.5px;
    font-weight: 700;
    letter-spacing: 0.07em;
    text-transform: uppercase;
  }
  .eyebrow { margin: 0; }
  h2, h3, figcaption { break-after: avoid; }
  p { margin: 8px 0; }
  code { font: 12px ui-monospace, Menlo, Consolas, "Liberation Mono", monospace; }
  figure { margin: 16px 0; }
  figure:not(.long), tr, .callout, .cards, .stamp { break-inside: avoid; }
  figcaption { margin-bottom: 6px; font-weight: 600; }
  .note, footer { color: #586171; font-size: 12px; font-weight: 400; }
  figcaption .note { display: block; }
  footer { margin-top: 40px; padding-top: 10px; border-top: 1px solid #dfe2e7; }

  .cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(104px, 1fr)); gap: 8px; margin: 0; }
  .cards > div { padding: 8px 10px; border: 1px solid #dfe2e7; border-radius: 6px; }
  .cards dt { color: #586171; font-size: 12px; }
  .cards dd { margin: 0; font-size: 1.12em; overflow-wrap: normal; font-weight: 600; }
  .cards dd.note { font-size: 11px; font-weight: 400; line-height: 1.35; }
  .summary { margin: 20px 0 14px; }
  .summary dd:not(.note) { font-size: 1.3em; }
  .callout {
    margin: 10px 0;
    padding: 8px 14px;
    border-left: 4px solid;
    border-radius: 0 6px 6px 0;
    background: color-mix(in srgb, currentColor 7%, #fff);
  }
  .callout p { margin: 2px 0; color: #1b2029; }
  .callout strong { font-size: 17px; }
  .spent { border: 3px solid; border-radius: 6px; }

  .scroll { overflow-x: auto; }
  table { width: 100%; border-collapse: collapse; font-size: 12.5px; }
  th,
  td {
    padding: 4px 8px;
    border-bottom: 1px solid #dfe2e7;
    text-align: left;
    vertical-align: top;
    overflow-wrap: break-word;
  }
  thead th { border-bottom-color: #b9bfc9; font-size: 11.5px; vertical-align: bottom; }
  tbody th { font-weight: 500; }
  .wide { font-size: 11px; }
  .wide th, .wide td { padding: 3px 4px; }
  .facts th { width: 24%; color: #586171; }
  .facts td { overflow-wrap: anywhere; }
  .facts code { display: block; }
  .number { text-align: right; }
  td.number, .tight { white-space: nowrap; }

  svg { display: block; width: 100%; height: auto; font-size: 11px; }
  svg text { fill: #586171; }
  svg text.strong { fill: #1b2029; font-size: 12px; font-weight: 600; }
  svg text.white { fill: #fff; }
  svg text.black { fill: #000; }
  .diagram { margin: auto; }
  .grid { stroke: #e8eaee; }
  .line, .dashed { fill: none; stroke: currentColor; stroke-width: 1.4; stroke-linejoin: round; }
  .dashed { stroke-dasharray: 5 3; }
  .solid { fill: currentColor; }
  .faint { fill: currentColor; opacity: 0.14; }
  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: 0 14px;
    margin: 0 0 2px;
    padding: 0;
    font-size: 12px;
    list-style: none;
  }
  .legend svg { display: inline; width: auto; margin-right: 5px; }

  .in-sample { color: #9c5a00; }
  .out-of-sample, .series-1 { color: #0b69b7; }
  .holdout { color: #8a2d82; }
  .benchmark { color: #646c79; }
  .good { color: #08714f; }
  .warning { color: #8a5a00; }
  .bad { color: #b8321a; }
  .series-2 { color: #b85300; }
  .series-3 { color: #08795a; }
  .series-4 { color: #a8447f; }
  .series-5 { color: #5a4bc2; }
  .series-6 { color: #7d6a00; }
  .series-7 { color: #0c7488; }
  .series-8 { color: #7a4a32; }
  .gain { background: #08714f14; }
  .loss { background: #b8321a14; }
  .gain.large { background: #08714f33; }
  .loss.large { background: #b8321a33; }

  @media screen and (max-width: 700px) {
    main { margin: 0; padding: 20px 16px; }
  }
  @media print {
    body { background: none; font-size: 12.5px; }
    main { max-width: none; margin: 0; padding: 0; box-shadow: none; }
    .scroll { overflow: visible; }
    table { font-size: 11px; }
    .wide { font-size: 9px; }
    .wide thead th { font-size: inherit; }
  }
</style>`;
