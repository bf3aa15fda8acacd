/** A layer's name, a list of names, or a 32-bit mask, whose bits need not have names. */
export type LayerSet = string | readonly string[] | number;

/** A scene's layers, and which of them ignore each other. */
export interface LayersDesc {
  /** Up to 31 layers after 'default', in bit order. */
  names?: readonly string[];
  /** Pairs of layers that pass through each other. */
  ignore?: readonly (readonly [string, string])[];
}

/** What a collider touches. Both colliders of a pair must accept each other. */
export interface FilterDesc {
  /** The layers it is on. Default 'default'. */
  layer?: LayerSet;
  /** The layers it can touch. Default all. */
  collidesWith?: LayerSet;
  /** Overrules the layers within one group: positive always collides, negative never. Default 0, for no group. */
  group?: number;
}
