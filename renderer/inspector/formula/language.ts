// What CodeMirror knows of formulas: colours, completion and underlines.
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  insertBracket,
  insertCompletionText,
} from "@codemirror/autocomplete";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { Vocabulary } from "#engine/formula/expression";
import { FUNCTIONS } from "#engine/formula/functions";
import { PRICES } from "#engine/formula/names";
import type { Place } from "#engine/formula/syntax";

const WORD = /[\p{L}_][\p{L}\p{N}_.]*/u;

/** The bracket goes in as if typed, so that typing the closing one steps over it. */
function openCall(view: EditorView, { label }: Completion, from: number, to: number): void {
  view.dispatch(insertCompletionText(view.state, label, from, to));
  view.dispatch(insertBracket(view.state, "(") ?? {});
}

const CALLS = FUNCTIONS.map(({ name, signature, summary, args }): Completion => ({
  label: name,
  detail: signature.slice(name.length),
  info: summary,
  apply: args.length > 0 ? openCall : name,
}));

function completionsAt(
  context: CompletionContext,
  { params, lines, columns = [], symbols = [] }: Vocabulary,
) {
  const named = (labels: string[], detail: string): Completion[] =>
    labels.map((label) => ({ label, detail, boost: 1 }));
  const quoted = context.matchBefore(/of\(\s*"[^"]*/);
  if (quoted) return { from: quoted.from + quoted.text.indexOf('"') + 1, options: named(symbols, "symbol") };
  const word = context.matchBefore(WORD);
  if (!word && !context.explicit) return null;
  const options = [
    ...named(params, "parameter"),
    ...named(Object.keys(lines), "line"),
    ...named([...new Set([...PRICES, ...columns])], "column"),
    ...named(["and", "or", "not"], ""),
    ...CALLS,
  ];
  return { from: word?.from ?? context.pos, options };
}

const TOKENS = new MatchDecorator({
  regexp:
    /(?<comment>#.*)|(?<literal>"[^"]*"|\b\d[\d.]*%?)|(?<keyword>\b(?:and|or|not)\b)|(?<call>\b\w+(?=\s*\())/gi,
  decoration({ groups = {} }) {
    return Decoration.mark({ class: `formula-${Object.keys(groups).find((kind) => groups[kind])}` });
  },
});

const colours = ViewPlugin.define(
  (view) => ({
    marks: TOKENS.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = TOKENS.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

export const underline = StateEffect.define<Place[]>();

const underlines = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const places = effects.find((effect) => effect.is(underline))?.value;
    if (!places) return marks.map(changes);
    const shown = places.filter(({ from, to }) => from < to && to <= newDoc.length);
    return Decoration.set(
      shown.map(({ from, to }) => Decoration.mark({ class: "formula-fault" }).range(from, to)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** No completion is chosen until the user picks one, so Enter never swaps a new name for a known one. */
export const formulaLanguage = (vocabulary: () => Vocabulary): Extension => [
  autocompletion({
    override: [(context) => completionsAt(context, vocabulary())],
    icons: false,
    selectOnOpen: false,
  }),
  colours,
  underlines,
];
