// Keeps the work in local storage, and never writes over what it could not read.
import { button } from "../ui/controls";
import { download } from "../ui/dom";
import { messageOf } from "../ui/format";
import { Notice } from "../ui/notice";
import { deserialise, serialise, type Work } from "./work";

const KEY = "polyhit.playground.work";

export class Store {
  private readonly notice = new Notice();
  private unreadable: { text: string; reason: string } | null = null;
  /** Counts loads and saves, so that a slow load can tell that it is out of date. */
  private accesses = 0;

  /** `current` gives the work that is on screen. */
  constructor(private readonly current: () => Work) {}

  /**
   * Gives what `open` makes of the stored work. Null if there is none that opens, or if another
   * load or a save has begun meanwhile.
   */
  async load<Opened>(open: (work: Work) => Promise<Opened>): Promise<Opened | null> {
    const access = ++this.accesses;
    let text: string | null;
    try {
      text = localStorage.getItem(KEY);
    } catch (error) {
      this.warnNotSaved(error);
      return null;
    }
    this.unreadable = null;
    this.notice.clear();
    if (text === null) return null;
    try {
      const opened = await open(deserialise(text));
      return access === this.accesses ? opened : null;
    } catch (error) {
      if (access !== this.accesses) return null;
      this.unreadable = { text, reason: messageOf(error) };
      this.offerUnreadable(this.unreadable);
      return null;
    }
  }

  save(): void {
    this.accesses++;
    if (this.unreadable) {
      this.offerUnreadable(this.unreadable);
      return;
    }
    try {
      localStorage.setItem(KEY, serialise(this.current()));
      this.notice.clear();
    } catch (error) {
      this.warnNotSaved(error);
    }
  }

  onChangeInAnotherTab(listener: () => void): void {
    addEventListener("storage", ({ key }) => key === KEY && listener());
  }

  private warnNotSaved(error: unknown): void {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const state = isFull ? "full" : "not available";
    const text = `This browser's storage is ${state}, so a reload will lose your changes.`;
    this.notice.show("warning", text);
  }

  private offerUnreadable({ text, reason }: { text: string; reason: string }): void {
    this.notice.show(
      "warning",
      `Your saved work cannot be opened: ${reason}. It is untouched, and nothing is saved until you replace it.`,
      button("Download it", () => download("polyhit-work.json", text)),
      button("Replace it", () => {
        this.unreadable = null;
        this.save();
      }),
    );
  }
}
