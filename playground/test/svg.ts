import assert from "node:assert/strict";
import { test } from "node:test";
import { boxCorners, svg, svgFile } from "./support/files";
import { compareRenderings } from "./support/rendering";
import { origin, visit } from "./support/site";

const ZIGZAG = "M10 30 30 8 40 30 90 12";
const PENTAGRAM = "M25 2 39 46 2 19H48L11 46Z";

const DRAWINGS: Record<string, string> = {
  shapes: svg(`<rect x="5" y="5" width="30" height="20" rx="6"/><circle cx="60%" cy="15" r="9pt"/>
    <ellipse cx="20" cy="50" rx="15" ry="8"/><polygon points="50,40 90,40 70,60"/>
    <polyline points="5,70 40,70 40,95"/><line x1="50" y1="70" x2="95" y2="95" stroke="red" stroke-width="5"/>`),
  "fill rules": svg(`<path d="${PENTAGRAM}"/><g fill-rule="evenodd" transform="translate(50)">
    <path d="${PENTAGRAM}"/><path d="M0 55h30v30H0z"/><path d="M15 65h30v30H15z"/></g>`),
  "caps and joins": svg(`<g fill="none" stroke="#000" stroke-width="7"><path d="${ZIGZAG}"/>
    <path d="${ZIGZAG}" transform="translate(0 22)" stroke-linecap="square" stroke-linejoin="bevel"/>
    <path d="${ZIGZAG}" transform="translate(0 44)" stroke-linecap="round" stroke-miterlimit="1.5"/>
    <path d="${ZIGZAG}" transform="translate(0 64)" stroke-linejoin="round"/></g>`),
  "closed and curved strokes": svg(`<g fill="none" stroke="#000" stroke-width="6">
    <rect x="10" y="10" width="30" height="30"/><circle cx="70" cy="25" r="15"/>
    <path d="M10 90C10 40 50 40 50 70S80 100 90 55"/><path d="M70 60h0" stroke-linecap="round"/></g>`),
  transforms: svg(
    `<g transform="rotate(20 5 5), scale(1.5 .7)"><g transform="skewX(15) matrix(-1 0 0 1 0 0)">
    <circle r="20" fill="none" stroke="#000" stroke-width="8" stroke-linecap="round" stroke-linejoin="round"/></g></g>
    <rect width="90" height="9" style="transform: translate(-20px, 30px) rotate(-5deg)"/>`,
    'viewBox="-50 -50 100 100" width="10mm" height="10mm"',
  ),
  styles:
    svg(`<style>#b { fill: #000 } .hollow, .other { fill: none; stroke: #000; stroke-width: 4px }
    circle { fill: #000 } .gone { display: none !important }</style>
    <circle class="hollow" cx="20" cy="20" r="14"/><circle id="b" class="hollow" cx="60" cy="20" r="14"/>
    <g style="fill:none" fill="red"><rect y="45" width="20" height="20"/>
    <rect x="30" y="45" width="20" height="20" fill="red"/></g>
    <rect class="gone" style="display:inline" x="60" y="45" width="20" height="20"/>
    <g visibility="hidden"><rect y="75" width="20" height="20"/>
    <rect x="30" y="75" width="20" height="20" visibility="visible"/></g>
    <g opacity="0"><rect x="60" y="75" width="9" height="20"/></g>
    <rect x="80" y="75" width="9" height="20" fill="transparent"/>`),
  reuse: svg(`<defs><rect id="tile" width="20" height="20"/></defs>
    <symbol id="dot" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1.2"/></symbol>
    <use href="#tile" x="5" y="5"/><use xlink:href="#tile" x="40" transform="rotate(10)" fill="none" stroke="red"/>
    <use href="#dot" y="40" width="50" height="30"/><g display="none"><rect width="99" height="99"/></g>
    <svg x="60" y="50" width="30" height="45" viewBox="0 0 1 1" preserveAspectRatio="xMinYMax"><rect width="1" height="1"/></svg>`),
  clips: svg(`<clipPath id="c" transform="translate(5)"><circle cx="25" cy="25" r="22" fill="none"/>
    <rect x="50" width="10" height="60"/></clipPath>
    <g clip-path="url(#c)" transform="translate(10 20)"><rect y="15" width="99" height="30"/></g>`),
  "paint that is not in the file": svg(`<rect width="40" height="40" fill="url(#gone)"/>
    <rect x="50" width="40" height="40" fill="url(#gone) red"/>
    <rect y="50" width="40" height="40" fill="url(#gone) none"/>`),
  "a drawing program's file": `\ufeff<?xml version="1.0" encoding="utf-8"?>\r\n<!-- Saved -->\r
    <!DOCTYPE svg [<!ENTITY ink "fill:#123456;">]>\r\n${svg(
      `<title>A</title><editor:view xmlns:editor="urn:example"><rect width="99" height="99"/></editor:view>\r
      <switch><foreignObject requiredExtensions="urn:example"/><path style="&ink;" d="M10,10\r\n\tc90,0,90,80,0,80z"/></switch>`,
      'width="100px" height="100px"',
    )}`,
};

test("an SVG file's outline is what the browser paints", () =>
  visit("#art", async (visitor) => {
    const blank = await visitor.page.context().newPage();
    await visitor.page.bringToFront();
    for (const [name, file] of Object.entries(DRAWINGS)) {
      await visitor.open(svgFile(`${name}.svg`, file));
      assert.deepEqual(await visitor.notices(), [], name);
      await visitor.slide("Tolerance", 1);
      const viewBox = name === "transforms" ? "-50 -50 100 100" : "0 0 100 100";
      const traced = svg(
        `<path d="${await visitor.exported("SVG path")}"/>`,
        `viewBox="${viewBox}"`,
      );
      const { painted, different } = await compareRenderings(blank, file, traced);
      assert.ok(painted > 2000, `${name} paints only ${painted} pixels`);
      assert.equal(different, 0, name);
    }
  }));

test("what cannot be honoured is named", () =>
  visit("#art", async (visitor) => {
    const box = (attributes = "") => `<rect width="9" height="9" ${attributes}/>`;
    const features = {
      text: `${box()}<text>A</text>`,
      images: `${box()}<image/>`,
      masks: `<mask id="m"/><g mask="url(#m)">${box()}</g>`,
      filters: box('style="filter: blur(2px)"'),
      dashes: box('stroke="red" stroke-dasharray="2 1"'),
      markers: box('marker-end="url(#m)"'),
      patterns: `<pattern id="p"/>${box('fill="url(#p)"')}`,
      "gradients that fade out": `<linearGradient id="g"><stop stop-opacity="0"/></linearGradient>${box('fill="url(#g)"')}`,
      "CSS variables": box('style="opacity: var(--dim)"'),
      "CSS namespaces": `<style>@namespace s "urn:example"; s|rect { fill: red }</style>${box()}`,
      animation: `<g>${box()}<animateTransform/></g>`,
      "clip paths other than a plain <clipPath>": box('style="clip-path: circle(40%)"'),
      "vector-effect": box('stroke="red" vector-effect="non-scaling-stroke"'),
      "transform-origin": box('transform="scale(2)" transform-origin="center"'),
      "conditional or nested CSS": `<style>@media print { rect { fill: none } }</style>${box()}`,
      "geometry set in CSS": `<style>circle { r: 5px }</style><circle/>${box()}`,
    };
    for (const [index, [feature, body]] of Object.entries(features).entries()) {
      await visitor.open(svgFile(`${index}.svg`, svg(body)));
      const notice = `Opened “${index}.svg”. The outline takes no account of: ${feature}.`;
      assert.deepEqual(await visitor.notices(), [notice]);
    }
  }));

test("nothing in a file runs or is fetched, even with no content policy", () =>
  visit(
    "#art",
    async (visitor) => {
      const run = "document.title = top.document.title = 'ran'";
      const body = `<script>${run}</script><script href="${origin()}/script.js"/>
        <style>@import url(${origin()}/sheet.css); rect { fill: url(${origin()}/paint.svg#a) red }</style>
        <image href="${origin()}/image.png" onerror="${run}"/><use href="${origin()}/other.svg#a"/>
        <foreignObject><img xmlns="http://www.w3.org/1999/xhtml" src="${origin()}/img.png" onerror="${run}"/></foreignObject>
        <rect width="9" height="9"/>`;
      const name = `<img src=x onerror="${run}">.svg`;
      await visitor.open(svgFile(name, svg(body, `viewBox="0 0 20 20" onload="${run}"`)));
      await visitor.waitForNotice(`Opened “${name}”`);
      assert.deepEqual(await visitor.corners(), boxCorners(0, 0, 9, 9));
      assert.equal(await visitor.page.locator("svg, main img, .notice img").count(), 0);
      assert.equal(await visitor.page.title(), "Your art · polyhit playground");
    },
    { bypassCSP: true },
  ));
