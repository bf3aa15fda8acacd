// A schema and a type are compared by reducing each to lines such as `.bodies[]{}.mass is number`.

/** One kind of value that a place accepts: a name such as 'number', a literal in JSON, a list, a map or an object. */
export type Form<Node> =
  string | { items: Node } | { values: Node } | { tag?: string; keys: Record<string, Node>; required: string[] };

export function factsOf<Node>(root: Node, formsOf: (node: Node) => Form<Node>[]): Set<string> {
  const facts = new Set<string>();
  const visit = (node: Node, path: string): void => {
    // A shape holds shapes, and two levels show all there is.
    if (path.split(/\.children|\{scaled\}\.shape/).length > 2) return;
    for (const form of formsOf(node)) {
      if (typeof form === 'string') facts.add(`${path} is ${form}`);
      else if ('items' in form) visit(form.items, `${path}[]`);
      else if ('values' in form) visit(form.values, `${path}.*`);
      else {
        const variant = `${path}{${form.tag ?? form.required.toSorted()}}`;
        for (const [key, value] of Object.entries(form.keys)) {
          facts.add(`${variant}.${key} is ${form.required.includes(key) ? 'required' : 'optional'}`);
          if (key !== 'type' || !form.tag) visit(value, `${variant}.${key}`);
        }
      }
    }
  };
  visit(root, '');
  return facts;
}
