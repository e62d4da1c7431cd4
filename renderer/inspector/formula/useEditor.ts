import {
  acceptCompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { history, historyKeymap, insertNewline, standardKeymap } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Vocabulary } from "#engine/formula/expression";
import { formulaLanguage } from "./language.ts";

interface Options {
  label: string;
  hint: string;
  stored: string;
  vocabulary: Vocabulary;
  onApply: (text: string) => void;
}

function completeWithFirst(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

function setText(view: EditorView, insert: string): boolean {
  const differs = view.state.doc.toString() !== insert;
  if (differs) view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
  return differs;
}

/** A CodeMirror editor for one formula. `cursor` is undefined while it has no focus. */
export function useEditor({ label, hint, stored, vocabulary, onApply }: Options) {
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [typed, setTyped] = useState<{ text: string; cursor?: number }>({ text: stored });
  const currentVocabulary = useEffectEvent(() => vocabulary);
  const revert = useEffectEvent((editor: EditorView) => setText(editor, stored));
  const apply = useEffectEvent((editor: EditorView) => {
    closeCompletion(editor);
    if (editor.state.doc.toString() !== stored) onApply(editor.state.doc.toString());
  });

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current!,
      extensions: [
        keymap.of([
          { key: "Enter", run: (each) => (apply(each), true), shift: insertNewline },
          { key: "Tab", run: completeWithFirst },
          { key: "Escape", run: (each) => revert(each) },
          ...closeBracketsKeymap,
          ...historyKeymap,
          ...standardKeymap,
        ]),
        formulaLanguage(() => currentVocabulary()),
        history(),
        closeBrackets(),
        placeholder(hint),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label }),
        // Switching to another window, to look something up, does not finish a formula.
        EditorView.domEventHandlers({
          blur: (_, each) => {
            if (document.hasFocus()) apply(each);
          },
        }),
        EditorView.updateListener.of(
          ({ state, view: { hasFocus }, docChanged, selectionSet, focusChanged }) => {
            if (docChanged || selectionSet || focusChanged)
              setTyped({
                text: state.doc.toString(),
                cursor: hasFocus ? state.selection.main.head : undefined,
              });
          },
        ),
      ],
    });
    revert(editor);
    setView(editor);
    return () => editor.destroy();
  }, [label, hint]);

  useEffect(() => {
    if (view) setText(view, stored);
  }, [view, stored]);
  return { parent, view, ...typed };
}
