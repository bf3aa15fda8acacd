import { useContext, useInsertionEffect, useLayoutEffect } from 'react';
import { BodyContext } from './body.js';
import type { Attachment, BodyNode } from './body-node.js';

/** Has the enclosing body brought up to date after each render of a component that adds to it. */
export function useBodyUpdate(): BodyNode {
  const node = useContext(BodyContext) as BodyNode;
  useInsertionEffect(() => {
    node.isStale = true;
    return () => {
      node.isStale = true;
    };
  });
  useLayoutEffect(() => {
    node.flush();
    node.world.invalidate();
  });
  return node;
}

/** Gives an attachment each render's props, and has it follow the enclosing body. */
export function useAttachment<Props>(attachment: Attachment & { receive(props: Props): void }, props: Props): void {
  useInsertionEffect(() => attachment.receive(props));
  const { attachments } = useBodyUpdate();
  useInsertionEffect(() => {
    attachments.add(attachment);
    return () => {
      attachments.delete(attachment);
    };
  }, [attachments, attachment]);
}
