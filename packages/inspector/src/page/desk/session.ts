// A reviewer's work at the desk. The next items are fetched ahead, and an answer waits a few seconds before it is sent,
// so moving on never waits for the server. The item on show changes only when the reviewer does something.
import type { Json } from "@loopwright/base";
import type { Deal, DealRequest, Item, Outcome } from "../../desk-views.ts";
import { forgetDraft } from "../form/kept-draft.ts";
import { fetchJson, Offline, request } from "../requests.ts";
import { restore, save, type Unsent } from "./saved.ts";

const HAND_SIZE = 3;
const TAKE_BACK_MS = 5000;
const ASK_EVERY_MS = { waiting: 1000, working: 10_000 };
/** The items of a reviewer who has walked away go to the others. */
const AWAY_AFTER_MS = 15 * 60_000;

/** A review whose answer turns out unusable is asked again, so the drafts of the latest answers are kept. */
const DRAFTS_KEPT = 20;

/** What the reviewer did last, for as long as it can be taken back. */
export interface Deed {
  key: string;
  what: "Accepted" | "Corrected" | "Answered" | "Skipped";
}

const post = <T>(name: string, body: object, keepalive = false) =>
  fetchJson<T>(`desk/${name}`, { method: "POST", body: JSON.stringify(body), keepalive });

const besides = (keys: string[], key: string) => keys.filter((other) => other !== key);

export class Session {
  readonly saved = restore();
  readonly items = new Map<string, Item>();
  /** The items that were closed or taken over while they were in the hand. */
  lost: Deal["lost"] = {};
  last: Deed | undefined;
  /** Why the server cannot be used just now. */
  trouble: string | undefined;
  /** The server had no more items to give. */
  isDealtOut = false;
  /** How many answers the server has taken since the page was opened. */
  taken = 0;

  /** The latest count of open questions, and how many answers had been given by then. */
  #counted: { left: number; done: number } | undefined;
  readonly #sending = new Map<string, Promise<void>>();
  readonly #oldDrafts: string[] = [];
  readonly #onChange: () => void;
  #dealing = Promise.resolve();
  #isDealQueued = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #activeAt = Date.now();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    save(this.saved);
    addEventListener("pagehide", () => this.#leave());
    // With no server, closing the page would lose the answers that it holds.
    addEventListener("beforeunload", (event) => this.trouble && this.saved.outbox.length > 0 && event.preventDefault());
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    for (const type of ["keydown", "pointermove"]) addEventListener(type, () => this.#noteActivity(), true);
    this.#sendDue();
    this.#deal();
  }

  /** The item on show, and then those that come next. */
  get hand(): Item[] {
    const items = this.saved.hand.map((key) => this.items.get(key));
    return items[0] ? items.filter((item) => item !== undefined) : [];
  }

  get left(): number | undefined {
    return this.#counted && Math.max(0, this.#counted.left - (this.saved.done - this.#counted.done));
  }

  answer(deed: Deed, answer: Json, replaces: boolean): void {
    this.saved.outbox.push({ key: deed.key, answer, replaces, sendAt: Date.now() + TAKE_BACK_MS });
    this.saved.done++;
    this.#moveOn(deed.key, deed);
  }

  skip(key: string): void {
    const status = this.saved.returned[key]?.status ?? "refused";
    const isOpen = status === "refused" && this.lost[key] !== "closed";
    if (isOpen) this.saved.skipped.push(key);
    this.#moveOn(key, isOpen ? { key, what: "Skipped" } : undefined);
  }

  takeBack(): void {
    const { saved, last } = this;
    if (!last) return;
    if (last.what !== "Skipped") saved.done--;
    saved.outbox = saved.outbox.filter(({ key }) => key !== last.key);
    saved.skipped = besides(saved.skipped, last.key);
    saved.hand.unshift(last.key);
    this.last = undefined;
    this.#changed();
    this.#deal();
  }

  showSkipped(): void {
    this.saved.skipped = [];
    [this.last, this.isDealtOut] = [undefined, false];
    this.#changed();
    this.#deal();
  }

  /** Sends the answers that are still waiting, and says whether none is left. */
  async sendAll(): Promise<boolean> {
    await Promise.all(this.saved.outbox.map((unsent) => this.#send(unsent)));
    return this.saved.outbox.length === 0;
  }

  #changed(): void {
    save(this.saved);
    this.#onChange();
  }

  #moveOn(key: string, deed: Deed | undefined): void {
    this.saved.hand = besides(this.saved.hand, key);
    delete this.saved.returned[key];
    this.last = deed;
    setTimeout(() => {
      if (this.last === deed) this.last = undefined;
      this.#sendDue();
      this.#changed();
      // A timer may be a little early by the clock.
    }, TAKE_BACK_MS + 20);
    this.#changed();
    this.#deal();
  }

  #sendDue(): void {
    for (const unsent of this.saved.outbox) if (unsent.sendAt <= Date.now()) this.#send(unsent);
  }

  #send(unsent: Unsent): Promise<void> {
    const { key, answer, replaces } = unsent;
    if (this.last?.key === key) this.last = undefined;
    unsent.sendAt = 0;
    const sending =
      this.#sending.get(key) ??
      post<Outcome | null>("answer", { key, answer, replaces })
        .catch((error): Outcome | null =>
          error instanceof Offline ? null : { status: "refused", message: error.message },
        )
        .then((outcome) => {
          this.#sending.delete(key);
          if (outcome) this.#settle(unsent, outcome);
          else setTimeout(() => this.#sendDue(), ASK_EVERY_MS.waiting);
          this.#changed();
          this.#deal();
        });
    this.#sending.set(key, sending);
    return sending;
  }

  /** An answer that was not taken comes back after the item on show, with what was typed. */
  #settle({ key, answer }: Unsent, outcome: Outcome): void {
    const { saved } = this;
    saved.outbox = saved.outbox.filter((unsent) => unsent.key !== key);
    if (outcome.status === "taken") {
      this.taken++;
      this.#oldDrafts.push(this.items.get(key)?.draftKey ?? key);
      for (const old of this.#oldDrafts.splice(0, this.#oldDrafts.length - DRAFTS_KEPT)) forgetDraft(old);
      this.items.delete(key);
      return;
    }
    saved.done--;
    saved.returned[key] = { ...outcome, answer };
    saved.hand.splice(1, 0, key);
  }

  #dealRequest(wanted: number): DealRequest {
    const { reviewer, hand, skipped, outbox } = this.saved;
    return { reviewer, hand, skipped, answered: outbox.map(({ key }) => key), wanted };
  }

  /** Requests take turns, since each tells the server all that this reviewer holds. */
  #deal(): void {
    if (this.#isDealQueued) return;
    this.#isDealQueued = true;
    this.#dealing = this.#dealing.then(async () => {
      this.#isDealQueued = false;
      clearTimeout(this.#timer);
      this.trouble = await this.#fillHand().then(
        () => undefined,
        (error) => (error instanceof Offline ? "The desk is not answering. Trying again…" : error.message),
      );
      this.#changed();
      const isWaiting = this.trouble || this.saved.hand.length === 0 || !this.#counted;
      const again = () => Date.now() - this.#activeAt < AWAY_AFTER_MS && this.#deal();
      this.#timer = setTimeout(again, ASK_EVERY_MS[isWaiting ? "waiting" : "working"]);
    });
  }

  async #fillHand(): Promise<void> {
    const { saved, items } = this;
    for (const key of saved.hand.filter((key) => !items.has(key))) {
      const item = await request<Item | null>("desk/item", { key });
      if (item) items.set(key, item);
      else saved.hand = besides(saved.hand, key);
      this.#changed();
    }
    const { done } = saved;
    const wanted = Math.max(0, HAND_SIZE - saved.hand.length);
    const deal = (await post<Deal>("deal", this.#dealRequest(wanted))) as Deal;
    for (const item of deal.items) items.set(item.key, item);
    const kept = saved.hand.filter((key, index) => index === 0 || !deal.lost[key] || saved.returned[key]);
    saved.hand = [...new Set([...kept, ...deal.items.map(({ key }) => key)])];
    saved.skipped = saved.skipped.filter((key) => !deal.lost[key]);
    this.lost = deal.lost;
    this.isDealtOut = deal.items.length < wanted;
    if (deal.left !== undefined) this.#counted = { left: deal.left, done };
    if (saved.hand.length < HAND_SIZE && !this.isDealtOut) this.#deal();
  }

  #noteActivity(): void {
    if (Date.now() - this.#activeAt >= AWAY_AFTER_MS) this.#deal();
    this.#activeAt = Date.now();
  }

  /** A page cannot tell a reload from being closed, so its answers go now. After a reload it asks what became of them. */
  #leave(): void {
    for (const unsent of this.saved.outbox) unsent.sendAt = 0;
    save(this.saved, false);
    for (const { sendAt, ...answer } of this.saved.outbox) post("answer", answer, true).catch(() => {});
    post("deal", { ...this.#dealRequest(0), isLeaving: true }, true).catch(() => {});
  }
}
