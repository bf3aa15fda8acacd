/** A scene module may throw anything. */
export function messageOf(error: unknown): string {
  return String(Object(error).message ?? error);
}
