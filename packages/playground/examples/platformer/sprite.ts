import type { TransformAccess } from '@anyphys/entities';

/** This game's entity: a point in pixels, measured from its parent's, with Y down. */
export interface Sprite {
  kind: 'hero' | 'level' | 'ferry' | 'coin';
  x: number;
  y: number;
  parent?: Sprite;
  /** Where to draw it while it is between two physics steps. */
  drawAt?: { x: number; y: number };
}

/** All that physics needs to know about sprites. */
export const spriteTransforms: TransformAccess<Sprite> = {
  parentOf: (sprite) => sprite.parent ?? null,
  readLocal(sprite, { position }) {
    position.x = sprite.x;
    position.y = sprite.y;
  },
  writeLocal(sprite, { position }) {
    sprite.x = position.x;
    sprite.y = position.y;
  },
  writeRender(sprite, { position }) {
    sprite.drawAt = { x: position.x, y: position.y };
  },
  clearRender(sprite) {
    sprite.drawAt = undefined;
  },
};
