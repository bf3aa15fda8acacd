// The arithmetic that the backend and the standalone steps share.

export interface Vec2 {
  x: number;
  y: number;
}

export interface Moving {
  readonly position: Vec2;
  readonly velocity: Vec2;
}

/** Changes the velocity by gravity, then by damping. The new velocity is the one to move by. */
export function accelerate(velocity: Vec2, gravity: Readonly<Vec2>, scale: number, damping: number, dt: number): void {
  const kept = 1 / (1 + damping * dt);
  velocity.x = (velocity.x + gravity.x * scale * dt) * kept;
  velocity.y = (velocity.y + gravity.y * scale * dt) * kept;
}

export function advance({ position, velocity }: Moving, dt: number): void {
  position.x += velocity.x * dt;
  position.y += velocity.y * dt;
}

/**
 * Moves two bodies `depth` apart along a normal from A to B, and takes away the speed at which they close on it.
 * `shareA`, from 0 to 1, is how much of both changes falls to A.
 */
export function separate(a: Moving, b: Moving, normal: Readonly<Vec2>, depth: number, shareA: number): void {
  const closing = Math.max((a.velocity.x - b.velocity.x) * normal.x + (a.velocity.y - b.velocity.y) * normal.y, 0);
  if (shareA > 0) nudge(a, normal, -shareA * depth, -shareA * closing);
  if (shareA < 1) nudge(b, normal, (1 - shareA) * depth, (1 - shareA) * closing);
}

function nudge({ position, velocity }: Moving, { x, y }: Readonly<Vec2>, distance: number, speed: number): void {
  position.x += x * distance;
  position.y += y * distance;
  velocity.x += x * speed;
  velocity.y += y * speed;
}
