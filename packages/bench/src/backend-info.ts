import type { Capabilities } from '@anyphys/core';

/** What can be known of a backend without loading it. Every backend is one. */
export interface BackendInfo {
  /** Results refer to it by this. */
  readonly name: string;
  /** The version of the package that holds the engine. */
  readonly engineVersion: string;
  /** A scene that needs more is reported as unsupported. */
  readonly capabilities: Capabilities;
}
