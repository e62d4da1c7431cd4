import { isoTime } from "#engine/market/time";
import type { Tone } from "#engine/view/blocks";
import { formatTime, plural } from "#engine/view/format";
import type { HoldoutOutlook, HoldoutStatus } from "#nodes/holdout";

export const STATUSES: Record<HoldoutStatus, { tone: Tone; meaning: string }> = {
  clean: { tone: "holdout", meaning: "None of its dates was ever visible or revealed in this workspace." },
  seen: {
    tone: "warning",
    meaning:
      "Some of its dates were visible before the anchor was rewound, so they may have shaped this circuit.",
  },
  spent: {
    tone: "bad",
    meaning: "Some of its dates were revealed before, so the result is no longer a true test.",
  },
};

/** A holdout's status, with its look wherever that is not the first. */
export const statusText = (status: HoldoutStatus, look: number): string =>
  look > 1 ? `${status}, look ${look}` : status;

export const dateText = (iso: string): string => formatTime(Date.parse(iso));

export const momentText = (time: string | number): string =>
  `${isoTime(new Date(time).getTime()).slice(0, 19).replace("T", " ")} UTC`;

export const holdoutText = (anchor: string, { bars, last }: Pick<HoldoutOutlook, "bars" | "last">): string =>
  last === null ? "No bars yet" : `${plural(bars, "bar")}, ${dateText(anchor)} to ${formatTime(last)}`;

export const shortHash = (hash: string): string => hash.slice(0, 16);
