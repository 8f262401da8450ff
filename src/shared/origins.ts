// Which code drew a page's elements, as far as a framework in development tells.

/** A place in the code as the browser got it, so with no source map applied. */
export interface CodePlace {
  /** A script's address, or the path of a source file. */
  file: string;
  line?: number;
  /** Only a place in a script that was served has one. */
  column?: number;
}

export interface Origins {
  /** The places in the app's own code that made a drawn element, or a component round one. */
  places: CodePlace[];
  /** For each of the tree's nodes an index into `places`, or -1. */
  ofNodes: number[];
  /**
   * For each node that may be clicked: the places of its own tag and of the components that draw
   * nothing but it, such as a `Button`.
   */
  wiring?: Array<{ node: number; places: number[] }>;
  /** The names of the React components whose code did, which even a bundle tells. */
  components: string[];
  /** React kept no place for some of them. */
  isPartial: boolean;
  /** The classes and ids inside drawings, whose shapes are no nodes of the tree. */
  shapeNames: string[];
}
