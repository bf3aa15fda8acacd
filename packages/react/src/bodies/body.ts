import { checkKeys } from '@anyphys/core/internal';
import { createContext, createElement, type ReactNode } from 'react';
import { pick } from '../changes.js';
import type { BodyProps } from '../props.js';
import { TRANSFORM_KEYS, useNode } from '../world/node.js';
import { BodyNode } from './body-node.js';
import { checkFit, OPTION_KEYS, POINTER_KEYS } from './options.js';

export const BODY_KEYS = [...OPTION_KEYS, ...TRANSFORM_KEYS, ...POINTER_KEYS, 'visible', 'children', 'ref'];
const KEYS = new Set(BODY_KEYS);

export const BodyContext = /* @__PURE__ */ createContext<BodyNode | null>(null);

/** A rigid body that carries its children, and fits a collider to each mesh among them. Dynamic by default. */
export function Body(props: BodyProps): ReactNode {
  checkFit(checkKeys(props, '<Body>', KEYS).fit);
  const node = useNode('<Body>', BodyNode, props, props.ref);
  const { visible = true, children } = props;
  return createElement(
    'primitive',
    { object: node.object, visible, ...pick(props, POINTER_KEYS) },
    createElement(BodyContext, { value: node }, children),
  );
}
