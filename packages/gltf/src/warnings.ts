import type { SceneNode } from './format/nodes.js';

/** Says what was approximated or left out, of a node that the caller knows. */
export type Warn = (problem: string) => void;

export class Warnings {
  readonly #lines = new Set<string>();

  add(line: string): void {
    this.#lines.add(line);
  }

  about(node: SceneNode): Warn {
    return (problem) => this.add(`${node.label}: ${problem}`);
  }

  list(): string[] {
    return [...this.#lines];
  }
}
