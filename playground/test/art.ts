import assert from "node:assert/strict";
import { test } from "node:test";
import { boxCorners, NESTED_BOXES, png, svg, svgFile } from "./support/files";
import { PHONE, visit } from "./support/site";
import { assertNear, numbersIn, type Pair, type Upload, type Visitor } from "./support/visitor";

/** A frame, with the margin that the page leaves round it. */
const BOXES_VIEW = [-3, -3, 66, 46] as const;
const BLANK_VIEW = [-20, -20, 440, 340] as const;
const SOLID_BOX = boxCorners(20, 10, 40, 30);

function transfer({ page }: Visitor, way: "drop" | "paste", content: Upload | string) {
  const item = typeof content === "string" ? content : { ...content, buffer: [...content.buffer] };
  return page.evaluate(
    ({ way, item }) => {
      const data = new DataTransfer();
      if (typeof item === "string") data.setData("text/plain", item);
      else
        data.items.add(
          new File([Uint8Array.from(item.buffer)], item.name, { type: item.mimeType }),
        );
      const event =
        way === "drop"
          ? new DragEvent(way, { dataTransfer: data, bubbles: true })
          : new ClipboardEvent(way, { clipboardData: data, bubbles: true });
      document.body.dispatchEvent(event);
    },
    { way, item },
  );
}

async function assertCornersNear(visitor: Visitor, expected: Pair[], within: number) {
  const corners = (await visitor.corners()).map((corner) => corner.split(",").map(Number));
  assert.equal(corners.length, expected.length);
  for (const [x, y] of expected) {
    assertNear(Math.min(...corners.map(([u, v]) => Math.hypot(u - x, v - y))), 0, within);
  }
}

test("threshold, tolerance and radius change the outline, and can be undone", () =>
  visit("#art", async (visitor) => {
    await visitor.open(NESTED_BOXES);
    assert.deepEqual(await visitor.corners(), SOLID_BOX);
    await visitor.slide("Threshold", 59);
    assert.deepEqual(await visitor.corners(), boxCorners(10, 5, 50, 35));
    await visitor.slide("Threshold", 60);
    assert.deepEqual(await visitor.corners(), SOLID_BOX);

    await visitor.slide("Radius", 10);
    const rim = await visitor.corners();
    assert.ok(rim.length > 12);
    for (const [x, y] of rim.map((corner) => corner.split(",").map(Number))) {
      assertNear(Math.hypot(Math.max(20 - x, x - 40, 0), Math.max(10 - y, y - 30, 0)), 2, 0.02);
    }
    await visitor.click("Undo");
    assert.deepEqual(await visitor.corners(), SOLID_BOX);
    await visitor.page.keyboard.press("Control+z");
    assert.deepEqual(await visitor.corners(), boxCorners(10, 5, 50, 35));
    await visitor.page.keyboard.press("Control+Shift+z");
    await visitor.click("Redo");
    assert.deepEqual(await visitor.corners(), rim);

    // Each of nine stairs has two corners, and the foot of the flight has two more.
    await visitor.open(png("stairs.png", 9, 9, (x, y) => (x <= y ? 255 : 0)));
    await visitor.slide("Tolerance", 0);
    assert.equal(await visitor.figure(), "20 vertices in 1 ring");
    await visitor.slide("Tolerance", 5);
    assert.ok(numbersIn(await visitor.figure())[0] <= 5);
  }));

test("art can be dropped, pasted or typed", () =>
  visit("#art", async (visitor) => {
    await transfer(visitor, "drop", NESTED_BOXES);
    await visitor.waitForReadout("Art", "boxes.png");
    assert.deepEqual(await visitor.corners(), SOLID_BOX);

    await transfer(visitor, "paste", '\n<svg viewBox="0 0 9 9"><rect width="3" height="2"/></svg>');
    await visitor.waitForReadout("Art", "pasted text");
    assert.deepEqual(await visitor.corners(), boxCorners(0, 0, 3, 2));

    await transfer(visitor, "paste", NESTED_BOXES);
    await visitor.waitForReadout("Art", "boxes.png");

    await visitor.page.getByRole("textbox").fill("M-1.5 2h4v3h-4z");
    await visitor.page.keyboard.press("Enter");
    await visitor.waitForReadout("Art", "pasted text");
    assert.deepEqual(await visitor.corners(), boxCorners(-1.5, 2, 2.5, 5));
  }));

test("a file that cannot be used is refused with the reason, and the work stays", () =>
  visit("#art", async (visitor) => {
    const vastHeader = png("vast.png", 1, 1, () => 255);
    vastHeader.buffer.writeUInt32BE(60_000, 16);
    const copies = [1, 2, 3, 4, 5, 6].map(
      (level) => `<g id="g${level}">${`<use href="#g${level - 1}"/>`.repeat(10)}</g>`,
    );
    const buriedClip = `${"<defs>".repeat(70)}<clipPath id="c"/>${"</defs>".repeat(70)}`;
    const refusals: [Upload, RegExp][] = [
      [{ name: "photo.jpg", mimeType: "image/jpeg", buffer: Buffer.from("JFIF") }, /not a \.png/],
      [{ ...NESTED_BOXES, buffer: Buffer.alloc(0) }, /it is empty/],
      [{ ...NESTED_BOXES, buffer: Buffer.alloc(99) }, /not a PNG inside/],
      [{ ...NESTED_BOXES, buffer: NESTED_BOXES.buffer.subarray(0, 40) }, /damaged/],
      [{ ...NESTED_BOXES, buffer: Buffer.alloc(2 ** 21 + 1) }, /2\.1 MB, and the limit is 2 MB/],
      [vastHeader, /60,000 by 1 pixels, and the limit is 2,048/],
      [png("clear.png", 4, 4, () => 0), /every pixel is transparent/],
      [png("dots.png", 160, 160, (x, y) => (x % 2 < 1 && y % 2 < 1 ? 255 : 0)), /25,600 vertices/],
      [svgFile("a.svg", "<svg><path></svg>"), /not well-formed XML.*line 1/],
      [svgFile("a.svg", "<html/>"), /<html>, not <svg>/],
      [svgFile("a.svg", svg("")), /paints nothing/],
      [svgFile("a.svg", svg("<text>A</text><image/>")), /cannot be traced: text, images/],
      [svgFile("a.svg", svg('<path d="M0 0L−1 1"/>')), /index 5 is a .*minus/],
      [svgFile("a.svg", svg('<circle r="2em"/>')), /“2em” cannot be read/],
      [svgFile("a.svg", svg('<g id="a"><use href="#a"/></g>')), /refers to itself/],
      [svgFile("a.svg", svg(`<g id="g0"/>${copies.join("")}`)), /over 10,000 elements/],
      [svgFile("a.svg", svg('<path d="M0 0h1v1z"/>'.repeat(2001))), /over 2,000 shapes/],
      [svgFile("a.svg", svg(`${buriedClip}<circle r="9" clip-path="url(#c)"/>`)), /too deeply/],
      [
        svgFile("a.svg", svg(`<style>${"*{fill:red}".repeat(200)}</style>${"<g/>".repeat(200)}`)),
        /over 20,000 CSS/,
      ],
      [svgFile("a.svg", svg('<circle r="1e11"/>')), /over 400,000 points/],
    ];
    await visitor.open({ ...NESTED_BOXES, name: "mine.png" });
    for (const [file, reason] of refusals) {
      await visitor.offer(file);
      await visitor.waitForNotice(reason);
    }
    await transfer(visitor, "paste", "M2 12h20");
    await visitor.waitForNotice("encloses nothing");
    await visitor.click("Dismiss");
    assert.deepEqual(await visitor.corners(), SOLID_BOX);
    await visitor.click("Undo");
    assert.equal(await visitor.readout("Art"), "rocket.png");
  }));

test("the mouse probes, drags, draws and cuts", () =>
  visit("#art", async (visitor) => {
    const { mouse } = visitor.page;
    await visitor.open(NESTED_BOXES);
    let at = await visitor.mapping([...BOXES_VIEW]);
    await mouse.move(...at(30, 20));
    assert.match(await visitor.readout("Pointer"), /is inside/);
    await mouse.move(...at(45, 20));
    assert.match(await visitor.readout("Pointer"), /is outside/);

    await visitor.drag(at(40, 30), at(50, 36));
    await visitor.drag(at(20, 20), at(10, 22));
    await assertCornersNear(
      visitor,
      [
        [20, 10],
        [40, 10],
        [50, 36],
        [20, 30],
        [10, 22],
      ],
      0.2,
    );
    await visitor.click("Delete vertex");
    await assertCornersNear(
      visitor,
      [
        [20, 10],
        [40, 10],
        [50, 36],
        [20, 30],
      ],
      0.2,
    );
    await visitor.click("Trace again");
    assert.deepEqual(await visitor.corners(), SOLID_BOX);

    await visitor.click("Blank");
    await visitor.waitForReadout("Art", "a drawing");
    assert.ok(await visitor.button("Copy").isDisabled());
    at = await visitor.mapping([...BLANK_VIEW]);
    const clicked: Pair[] = [
      [50, 50],
      [350, 50],
      [200, 280],
    ];
    for (const corner of [...clicked, clicked[0]]) await mouse.click(...at(...corner));
    await visitor.click("Cut");
    at = await visitor.mapping([...BLANK_VIEW]);
    await visitor.drag(at(160, 90), at(240, 90), at(200, 160));
    assert.equal(await visitor.figure(), "6 vertices in 2 rings");
    await assertCornersNear(visitor, [...clicked, [160, 90], [240, 90], [200, 160]], 1);
  }));

test("a drag stops when it is undone, the art is replaced, or the page is left", () =>
  visit("#art", async (visitor) => {
    const { page } = visitor;
    await visitor.open(NESTED_BOXES);
    const cornersAfterDrag = async (interrupt: () => Promise<unknown>) => {
      const at = await visitor.mapping([...BOXES_VIEW]);
      await page.mouse.move(...at(40, 30));
      await page.mouse.down();
      await page.mouse.move(...at(50, 36));
      await interrupt();
      await page.mouse.move(...at(55, 20));
      await page.mouse.up();
      return visitor.corners();
    };

    assert.deepEqual(await cornersAfterDrag(() => page.keyboard.press("Control+z")), SOLID_BOX);
    assert.equal(await visitor.readout("Art"), "boxes.png");

    const reopen = () => visitor.open({ ...NESTED_BOXES, name: "other.png" });
    assert.deepEqual(await cornersAfterDrag(reopen), SOLID_BOX);

    await cornersAfterDrag(async () => {
      await page.evaluate(() => location.assign("#platformer"));
      await visitor.button("Restart").waitFor();
      await page.mouse.up();
      await page.goBack();
      await visitor.button("Undo").waitFor();
    });
    const [x, y] = await visitor.numbers("Vertex");
    assertNear(Math.hypot(x - 50, y - 36), 0, 0.2);
  }));

test("the keyboard draws and edits an outline", () =>
  visit("#art", async (visitor) => {
    await visitor.click("Blank");
    await visitor.waitForReadout("Art", "a drawing");
    await visitor.type(
      "Space Shift+ArrowRight Space Shift+ArrowDown Space Shift+ArrowLeft Space Enter",
    );
    assert.deepEqual(await visitor.corners(), boxCorners(200, 150, 250, 200));

    await visitor.click("Drag");
    await visitor.type("Space");
    const [x, y] = await visitor.numbers("Vertex");
    await visitor.type("ArrowLeft Shift+ArrowUp");
    const others = boxCorners(200, 150, 250, 200).filter((corner) => corner !== `${x},${y}`);
    assert.deepEqual(await visitor.corners(), [...others, `${x - 2},${y - 20}`].sort());
    await visitor.type("Delete");
    assert.deepEqual(await visitor.corners(), others);
    await visitor.type("Enter ArrowUp ArrowLeft ArrowLeft");
    assert.equal((await visitor.corners()).length, 4);
  }));

test("a held arrow key is one step to undo", () =>
  visit("#art", async (visitor) => {
    await visitor.open(NESTED_BOXES);
    const before = await visitor.corners();
    await visitor.type("Space");
    const [x] = await visitor.numbers("Vertex");
    for (let press = 0; press < 5; press++) await visitor.page.keyboard.down("ArrowLeft");
    await visitor.page.keyboard.up("ArrowLeft");
    await visitor.nextFrame();
    assert.ok((await visitor.numbers("Vertex"))[0] < x);
    await visitor.click("Undo");
    assert.deepEqual(await visitor.corners(), before);
  }));

test("a finger probes and drags", () =>
  visit(
    "#art",
    async (visitor) => {
      await visitor.open(NESTED_BOXES);
      const at = await visitor.mapping([...BOXES_VIEW]);
      await visitor.touch([at(30, 20)]);
      assert.match(await visitor.readout("Pointer"), /is inside/);
      await visitor.touch([at(41, 31), at(48, 33), at(52, 36)]);
      await assertCornersNear(
        visitor,
        [
          [20, 10],
          [40, 10],
          [52, 36],
          [20, 30],
        ],
        0.3,
      );
    },
    PHONE,
  ));

test("Copy puts the code on the clipboard", () =>
  visit(
    "#art",
    async (visitor) => {
      const code = await visitor.exported("Rust");
      await visitor.click("Copy");
      await visitor.button("Copied").waitFor();
      assert.equal(await visitor.page.evaluate(() => navigator.clipboard.readText()), code);
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));
