// What a person does on the site, and what they can read there.
import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";

export type Pair = [x: number, y: number];

export interface Upload {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

export function assertNear(actual: number, expected: number, within: number): void {
  assert.ok(
    Math.abs(actual - expected) <= within,
    `${actual} is not within ${within} of ${expected}`,
  );
}

/** A comma before three digits groups thousands. */
export function numbersIn(text: string): number[] {
  return (text.replace(/,(?=\d{3})/g, "").match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
}

export class Visitor {
  constructor(readonly page: Page) {}

  async ready(): Promise<void> {
    await this.canvas().waitFor();
    await this.nextFrame();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.ready();
  }

  async goTo(name: string): Promise<void> {
    await this.page.getByRole("link", { name, exact: true }).click();
    await this.page.locator("a[aria-current]", { hasText: name }).waitFor();
    await this.ready();
  }

  /** The site draws, and writes its answers, in the frame after an input. */
  async nextFrame(): Promise<void> {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  canvas(index = 0): Locator {
    return this.page.locator("canvas").nth(index);
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  async click(name: string): Promise<void> {
    await this.button(name).click();
  }

  async choose(menu: string, option: string): Promise<void> {
    await this.page.getByRole("combobox", { name: menu, exact: true }).selectOption(option);
  }

  /** Moves a slider to a notch, counted from 0. */
  async slide(name: string, notch: number, index = 0): Promise<void> {
    await this.page.getByRole("slider", { name, exact: true }).nth(index).fill(String(notch));
  }

  /** Presses keys, separated by spaces, on a canvas. */
  async type(keys: string, index = 0): Promise<void> {
    await this.canvas(index).focus();
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  async text(selector: string, index = 0): Promise<string> {
    await this.nextFrame();
    return (await this.page.locator(selector).nth(index).textContent()) ?? "";
  }

  figure(): Promise<string> {
    return this.text(".figure");
  }

  readout(name: string): Promise<string> {
    return this.text(`dt:text-is("${name}") + dd`);
  }

  async numbers(name: string): Promise<number[]> {
    return numbersIn(await this.readout(name));
  }

  async waitForReadout(name: string, value: string | RegExp): Promise<void> {
    await this.page.locator(`dt:text-is("${name}") + dd`, { hasText: value }).waitFor();
  }

  async waitForNotice(text: string | RegExp): Promise<void> {
    await this.page.locator(".notice", { hasText: text }).waitFor();
  }

  notices(): Promise<string[]> {
    return this.page.locator(".notice p").allTextContents();
  }

  async offer(file: Upload): Promise<void> {
    await this.page.locator("input[type=file]").setInputFiles(file);
  }

  /** The file must have another name than the art on screen. */
  async open(file: Upload): Promise<void> {
    await this.offer(file);
    const name = this.page.locator("dd").getByText(file.name, { exact: true });
    await name.or(this.page.locator(".notice.error")).first().waitFor();
    assert.deepEqual(await this.page.locator(".notice.error p").allTextContents(), []);
  }

  async exported(format: string): Promise<string> {
    await this.click(format);
    return this.text("pre code");
  }

  /** The outline's vertices, as "x,y", in any order. */
  async corners(): Promise<string[]> {
    return ((await this.exported("SVG path")).match(/[-\d.]+,[-\d.]+/g) ?? []).sort();
  }

  /** From world units to the screen, for a canvas that fits this box. */
  async mapping(view: [x: number, y: number, width: number, height: number], index = 0) {
    await this.canvas(index).scrollIntoViewIfNeeded();
    const screen = await this.canvas(index).boundingBox();
    assert.ok(screen);
    const [left, top, width, height] = view;
    const scale = Math.min(screen.width / width, screen.height / height);
    return (x: number, y: number): Pair => [
      screen.x + screen.width / 2 + (x - left - width / 2) * scale,
      screen.y + screen.height / 2 + (y - top - height / 2) * scale,
    ];
  }

  /** The middle of an element, on the screen. */
  async middleOf(target: Locator): Promise<Pair> {
    const box = await target.boundingBox();
    assert.ok(box);
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  /** The canvas's red, green, blue and alpha at places on the screen. */
  async colours(places: Pair[]): Promise<number[][]> {
    await this.nextFrame();
    return this.canvas().evaluate((canvas: HTMLCanvasElement, places) => {
      const { left, top, width } = canvas.getBoundingClientRect();
      const scale = canvas.width / width;
      return places.map(([x, y]) => [
        ...(canvas.getContext("2d")?.getImageData((x - left) * scale, (y - top) * scale, 1, 1)
          .data ?? []),
      ]);
    }, places);
  }

  async drag(start: Pair, ...path: Pair[]): Promise<void> {
    const { mouse } = this.page;
    await mouse.move(...start);
    await mouse.down();
    for (const point of path) await mouse.move(...point, { steps: 2 });
    await mouse.up();
  }

  /** Puts a finger down, moves it along a path, and lifts it once `meanwhile` is done. */
  async touch(path: Pair[], meanwhile = async () => {}): Promise<void> {
    const devTools = await this.page.context().newCDPSession(this.page);
    for (const [index, [x, y]] of path.entries()) {
      const type = index === 0 ? "touchStart" : "touchMove";
      await devTools.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await meanwhile();
    await devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
}
