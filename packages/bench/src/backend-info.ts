import type { Capabilities } from '@anyphys/core';

export interface BackendInfo {
  readonly name: string;
  readonly engineVersion: string;
  readonly capabilities: Capabilities;
}
