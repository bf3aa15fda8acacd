import type { PhysicsBody, PhysicsCollider } from '@anyphys/core';
import { checkKeys } from '@anyphys/core/internal';
import { createElement, type ReactNode, useContext, useInsertionEffect, useState } from 'react';
import { Group } from 'three';
import { type Owner, owners } from '../fitting/parts.js';
import type { ColliderProps } from '../props.js';
import { Exposed, place, TRANSFORM_KEYS, useExposed } from '../world/node.js';
import { useWorld } from '../world/world.js';
import { Body, BodyContext } from './body.js';
import type { Attachment } from './body-node.js';
import { type Colliders, OWN_KEYS, ownerOf, SHARED_KEYS } from './colliders.js';
import { EVENT_KEYS, Listeners } from './listeners.js';
import { checkFit } from './options.js';
import { useAttachment } from './use-attachment.js';

const PAIR_EVENT_KEYS = EVENT_KEYS.filter((key) => key !== 'onSleep' && key !== 'onWake');
const KEYS = new Set([
  ...[...SHARED_KEYS, ...OWN_KEYS, ...TRANSFORM_KEYS, ...PAIR_EVENT_KEYS],
  ...['shape', 'fit', 'children', 'ref'],
]);

class ColliderNode implements Owner, Attachment {
  readonly object = new Group();
  readonly exposed = new Exposed<PhysicsCollider>();
  props: ColliderProps = {};
  #listeners: Listeners | undefined;

  constructor() {
    owners.set(this.object, this);
  }

  receive(props: ColliderProps): void {
    place(this.object, this.props, props);
    this.props = props;
  }

  follow(body: PhysicsBody, colliders: Colliders): void {
    if (this.#listeners?.body !== body) {
      this.#listeners = new Listeners(body, (event) => 'colliderA' in event && ownerOf.get(event.colliderA) === this);
    }
    this.#listeners.update(this.props);
    this.exposed.set(colliders.firstOf(this));
  }

  stop(): void {
    this.#listeners?.update({});
  }
}

/**
 * Adds a shape to the enclosing `<Body>`, or fits the meshes inside it in a way of their own. Outside any body, it is
 * static.
 */
export function Collider(props: ColliderProps): ReactNode {
  checkFit(checkKeys(props, '<Collider>', KEYS).fit);
  const world = useWorld('<Collider>');
  const collider = createElement(ColliderOfBody, props);
  return useContext(BodyContext)?.world === world ? collider : createElement(Body, { type: 'static' }, collider);
}

function ColliderOfBody(props: ColliderProps): ReactNode {
  const [node] = useState(() => new ColliderNode());
  useAttachment(node, props);
  useExposed(node.exposed, props.ref);
  useInsertionEffect(() => () => node.stop(), [node]);
  return createElement('primitive', { object: node.object }, props.children);
}
