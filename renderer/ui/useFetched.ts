import { useEffect, useState } from "react";
import { notifyFailure } from "../state/notices.ts";

/** Undefined until the answer comes. It asks again whenever `key` changes. */
export function useFetched<Key, Answer>(ask: (key: Key) => Promise<Answer>, key: Key): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  useEffect(() => void ask(key).then(setAnswer, notifyFailure), [ask, key]);
  return answer;
}
