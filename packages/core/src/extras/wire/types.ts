import type { SavedStates } from '../../base/state/state-registry.js';
import type { SavedState } from '../../collision/driver/driver.js';
import type { PhysicsSettings } from '../../model/public/settings.js';

/** How to serialize a scene. */
export interface SerializeOptions {
  /** Whether to send `userData`, as a scene file would hold it. Default true. */
  userData?: boolean;
}

/** What the receiver needs before it has a scene. */
export interface Header {
  readonly settings: PhysicsSettings;
  readonly paused: boolean;
  readonly remainder: number;
  readonly checksum: number;
  readonly userData: string | undefined;
}

/** A snapshot, in which each add-on is only its type and options. */
export interface Contents {
  readonly states: SavedStates;
  readonly engine: SavedState;
  readonly addOns: readonly { readonly type: string; readonly options: unknown }[];
}
