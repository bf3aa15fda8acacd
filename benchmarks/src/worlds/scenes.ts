import { meanOverlap } from '../measuring/overlap.js';
import { type Box, LINK_SPACING, type World } from './world.js';

/** Boxes in a column, and links in a chain. */
const TEN = 10;
const SPACING = 1.2;

/** A scene that is in motion while it is timed. Nothing in it sleeps. */
export interface Scene {
  /** What `flaw` measures. */
  readonly flawName: string;
  /** Whether most bodies end up touching another. */
  readonly touches: boolean;
  /** Returns the dynamic bodies. `count` is a multiple of ten. */
  build(world: World, dimensions: 2 | 3, count: number): unknown[];
  /** In metres, from seven numbers for each body. Throws if the scene has gone so wrong that its time means nothing. */
  flaw(poses: Float32Array, dimensions: 2 | 3): number;
}

/** Ten layers, a little above the floor and each other. `askew` sets each off the one below, and makes a third balls. */
function dropped(index: number, count: number, dimensions: 2 | 3, askew: boolean): Box {
  const perLayer = count / TEN;
  const across = dimensions === 2 ? perLayer : Math.ceil(Math.sqrt(perLayer));
  const [layer, place] = [Math.floor(index / perLayer), index % perLayer];
  const shift = (salt: number): number => (askew ? 0.45 * (layer % 2) + 0.08 * Math.sin(salt * index) : 0);
  return {
    x: ((place % across) - across / 2) * SPACING + shift(1.7),
    y: 1 + layer * SPACING,
    z: dimensions === 2 ? 0 : (Math.floor(place / across) - across / 2) * SPACING + shift(2.3),
    kind: 'sleepless',
    round: askew && isBall(index),
  };
}

const isBall = (index: number): boolean => index % 3 === 0;

function drop(askew: boolean): Scene['build'] {
  return (world, dimensions, count) => {
    world.add({ x: 0, y: -0.5, z: 0, kind: 'floor' });
    return Array.from({ length: count }, (_, index) => world.add(dropped(index, count, dimensions, askew)));
  };
}

function meanOf(poses: Float32Array, measure: (index: number, at: number) => number): number {
  let total = 0;
  for (let at = 0; at < poses.length; at += 7) total += measure(at / 7, at);
  return (7 * total) / poses.length;
}

function checked(flaw: number, most: number, problem: string): number {
  if (!(flaw < most)) throw new Error(`${problem} (${flaw.toFixed(2)} m)`);
  return flaw;
}

/** Boxes that land in columns. */
export const pile: Scene = {
  flawName: 'Out of place',
  touches: true,
  build: drop(false),
  flaw(poses, dimensions) {
    const count = poses.length / 7;
    const distance = meanOf(poses, (index, at) => {
      const { x, z } = dropped(index, count, dimensions, false);
      return Math.hypot(poses[at] - x, poses[at + 1] - 0.5 - Math.floor((index * TEN) / count), poses[at + 2] - z);
    });
    return checked(distance, 1, 'the columns have not landed, or have fallen');
  },
};

/** Boxes and balls that tumble off each other. */
export const jumble: Scene = {
  flawName: 'Overlap',
  touches: true,
  build: drop(true),
  flaw(poses) {
    checked(Math.abs(meanOf(poses, (_, at) => poses[at + 1]) - 3), 2.6, 'the bodies are not on the floor');
    return checked(meanOverlap(poses, isBall), 0.25, 'the bodies pass through each other');
  },
};

/** The posts stand in rows of ten, far enough apart for each chain to swing clear. */
function postOf(chain: number): Box {
  const apart = 2 * (TEN + 1) * LINK_SPACING;
  return { x: ((chain % 10) - 5) * apart, y: (Math.floor(chain / 10) - 5) * apart, z: 0, kind: 'post' };
}

/** Chains of hinged boxes that start level, and swing from a post. */
export const chains: Scene = {
  flawName: 'Gap in a joint',
  touches: false,
  build(world, _, count) {
    let previous: unknown;
    return Array.from({ length: count }, (_, index) => {
      const post = postOf(Math.floor(index / TEN));
      if (index % TEN === 0) previous = world.add(post);
      const link = world.add({ ...post, x: post.x + ((index % TEN) + 1) * LINK_SPACING, kind: 'sleepless' });
      world.hinge(previous, link);
      previous = link;
      return link;
    });
  },
  flaw(poses) {
    const endOf = (at: number, side: number): number[] => {
      const [x, y, z, qx, qy, qz, qw] = poses.subarray(at, at + 7);
      const reach = side * LINK_SPACING;
      return [x + reach * (0.5 - qy * qy - qz * qz), y + reach * (qx * qy + qz * qw), z + reach * (qx * qz - qy * qw)];
    };
    const gap = meanOf(poses, (index, at) => {
      const { x, y, z } = postOf(Math.floor(index / TEN));
      const held = index % TEN === 0 ? [x + LINK_SPACING / 2, y, z] : endOf(at - 7, 1);
      return Math.hypot(...endOf(at, -1).map((part, axis) => part - held[axis]));
    });
    return checked(gap, 0.5, 'the chains have come apart');
  },
};
