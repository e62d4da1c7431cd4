import { Component, type ReactNode } from "react";
import { type Fault, toFault } from "#engine/problem";
import { EmptyState } from "../ui/EmptyState.tsx";

/** Keeps a fault in one panel from blanking the whole window. */
export class Contained extends Component<{ children: ReactNode }, { fault?: Fault }> {
  override state: { fault?: Fault } = {};

  static getDerivedStateFromError(error: unknown) {
    return { fault: toFault(error) };
  }

  override componentDidCatch(error: unknown) {
    reportError(error);
  }

  override render() {
    const { fault } = this.state;
    if (!fault) return this.props.children;
    const retry = <button onClick={() => this.setState({ fault: undefined })}>Try again</button>;
    return (
      <EmptyState title="This panel could not be drawn" action={retry}>
        {fault.message}
      </EmptyState>
    );
  }
}
