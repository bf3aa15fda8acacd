/** Why a call failed. Branch on this, never on the message. */
export type PhysicsErrorCode =
  'invalid-argument' | 'unsupported' | 'disposed' | 'capacity' | 'load-failed' | 'invalid-file' | 'engine-fault';

/** The only error that anyphys throws. The call that threw it changed nothing. */
export class PhysicsError extends Error {
  /** The same for every code. */
  override readonly name = 'PhysicsError';
  /** What kind of failure it is. Unlike the message, it stays the same between releases. */
  readonly code: PhysicsErrorCode;

  constructor(code: PhysicsErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
