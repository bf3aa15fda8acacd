/** Reports something that was approximated or left out. The node that it concerns is already known. */
export type Warn = (problem: string) => void;

/** Collects the import's warnings, without repeats. */
export class Warnings {
  readonly #lines = new Set<string>();

  add(line: string): void {
    this.#lines.add(line);
  }

  about(node: { readonly label: string }): Warn {
    return (problem) => this.add(`${node.label}: ${problem}`);
  }

  list(): string[] {
    return [...this.#lines];
  }
}
