import { type Character as CharacterHandle, type CharacterOptions, createCharacter } from '@anyphys/character';
import { type FilterDesc, type PhysicsBody, type PhysicsShape, Shapes } from '@anyphys/core';
import { checkKeys, invalid } from '@anyphys/core/internal';
import type { EventHandlers } from '@react-three/fiber';
import { createElement, type ReactNode, type Ref, useContext, useLayoutEffect, useState } from 'react';
import { Vector3 } from 'three';
import { Body, BodyContext } from '../bodies/body.js';
import type { Attachment, BodyNode } from '../bodies/body-node.js';
import { EVENT_KEYS } from '../bodies/listeners.js';
import { POINTER_KEYS } from '../bodies/options.js';
import { useAttachment } from '../bodies/use-attachment.js';
import { assignChanged, changedKeys, pick } from '../changes.js';
import { stretchOf, worldMatrixOf } from '../fitting/frames.js';
import { placeShape } from '../fitting/shapes.js';
import type { BodyEventProps, BodyProps } from '../props.js';
import { Exposed, useExposed } from '../world/node.js';
import type { Watcher } from '../world/world.js';

/** Its children are only drawn, except for a `<Collider sensor>`. Changing `position` teleports it. */
export interface CharacterProps
  extends CharacterOptions,
    FilterDesc,
    BodyEventProps,
    EventHandlers,
    Pick<BodyProps, 'position' | 'name' | 'visible' | 'children'> {
  /** Of its capsule. */
  radius?: number;
  /** Of the capsule's straight part. When the size changes, the feet stay put, and it grows as soon as it has room. */
  height?: number;
  /** A box, capsule, sphere, cylinder or convex hull, in place of `radius` and `height`. */
  shape?: PhysicsShape;
  /** The controller, for `walk`, `jump` and the rest. */
  ref?: Ref<CharacterHandle>;
}

const SETTING_KEYS = ['stepHeight', 'maxSlope', 'snapDistance', 'mass', 'pushable', 'up'] as const;
const BODY_KEYS = [
  ...EVENT_KEYS,
  ...POINTER_KEYS,
  ...(['layer', 'collidesWith', 'group', 'position', 'name', 'userData', 'visible'] as const),
];
const KEYS = new Set([...SETTING_KEYS, ...BODY_KEYS, 'radius', 'height', 'shape', 'children', 'ref']);

interface Given {
  readonly props: CharacterProps;
  readonly shape: PhysicsShape;
  readonly firstShape: PhysicsShape;
}

class Controller implements Attachment, Watcher {
  readonly exposed = new Exposed<CharacterHandle>();
  readonly #node: BodyNode;
  #given!: Given;
  #applied!: Given;
  #character: CharacterHandle | undefined;
  /** The shape that it takes when it has room. */
  #nextShape: PhysicsShape | undefined;

  constructor(node: BodyNode) {
    this.#node = node;
  }

  receive(given: Given): void {
    this.#given = given;
  }

  follow(body: PhysicsBody): void {
    const given = this.#given;
    const { scene } = body;
    if (this.#character?.body !== body) {
      this.#character = createCharacter(scene, { body, ...pick(given.props, SETTING_KEYS) });
      this.#applied = { ...given, shape: given.firstShape };
    }
    const [character, before, { props, shape }] = [this.#character, this.#applied, given];
    this.#applied = given;
    const [stepHeight, snapDistance] = [0.3 * scene.unitsPerMeter, 0.2 * scene.unitsPerMeter];
    const defaults = { stepHeight, snapDistance, maxSlope: Math.PI / 4, mass: 80, pushable: true };
    assignChanged(character, before.props, props, defaults);
    const { object } = this.#node;
    for (const key of changedKeys(before.props, props, ['up', 'position'])) {
      if (key === 'up' && props.up) character.setUp(props.up);
      if (key === 'position') body.setPosition(new Vector3().setFromMatrixPosition(worldMatrixOf(object)));
    }
    if (changedKeys(before, given, ['shape']).length > 0) {
      this.#nextShape = placeShape({ shape }, stretchOf(object), scene.dimensions).shape;
    }
    this.watch();
    this.exposed.set(character);
  }

  watch(): void {
    const character = this.#character;
    if (!this.#nextShape || !character || character.disposed) return;
    if (character.resize({ shape: this.#nextShape })) this.#nextShape = undefined;
  }
}

function Control({ given }: { given: Given }): null {
  const node = useContext(BodyContext) as BodyNode;
  const [controller] = useState(() => new Controller(node));
  useAttachment(controller, given);
  useExposed(controller.exposed, given.props.ref);
  useLayoutEffect(() => {
    node.world.watchers.add(controller);
    return () => {
      node.world.watchers.delete(controller);
    };
  }, [node, controller]);
  return null;
}

/** A character that carries its children. Steer it by its ref, with `walk` and `jump`. */
export function Character(props: CharacterProps): ReactNode {
  const { radius, height } = checkKeys(props, '<Character>', KEYS);
  if (props.shape !== undefined && (radius !== undefined || height !== undefined)) {
    invalid('shape', 'cannot be given with a radius or height: those make a capsule');
  }
  const shape = props.shape ?? Shapes.capsule(radius as number, height as number);
  // The character resizes its own collider, so its body is never told of another shape.
  const [firstShape] = useState(shape);
  return createElement(
    Body,
    { ...pick(props, BODY_KEYS), type: 'kinematic', shape: firstShape },
    createElement(Control, { given: { props, shape, firstShape } }),
    props.children,
  );
}
