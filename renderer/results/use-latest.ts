import { useEffect, useRef, useState } from "react";
import { type Fault, toFault } from "#engine/problem";

interface Settled<Request, Answer> {
  request: Request;
  answer?: Answer;
  fault?: Fault;
}

/**
 * The answer to the latest request, or until it comes the one before. One call is out at a time, and
 * requests that were overtaken meanwhile are skipped. A null request asks nothing.
 */
export function useLatest<Request, Answer>(
  request: Request | null,
  ask: (request: Request) => Promise<Answer>,
): Partial<Settled<Request, Answer>> & { pending: boolean } {
  const [settled, setSettled] = useState<Settled<Request, Answer>>();
  const asking = useRef(false);
  const pending = request !== null && JSON.stringify(request) !== JSON.stringify(settled?.request);

  useEffect(() => {
    if (!pending || asking.current) return;
    asking.current = true;
    const settle = (outcome: { answer: Answer } | { fault: Fault }) => {
      asking.current = false;
      setSettled({ request, ...outcome });
    };
    ask(request).then(
      (answer) => settle({ answer }),
      (error) => settle({ fault: toFault(error) }),
    );
  });

  return { ...settled, pending };
}
