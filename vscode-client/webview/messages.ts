/** What the extension and the side view's page say to each other. */

/** A dependency tree (係り受け) over bunsetsu (文節). */
export interface Diagram {
  bunsetsu: string[];
  /** The index of each one's head, which is further on. The last has none. */
  heads: number[];
  /** The indices of the misplaced phrase. */
  moved: number[];
}

/** All of it is plain text, already in the user's language. */
export interface Content {
  message: string;
  detail?: string;
  /** The label of the button that applies the fix, if there is one. */
  button?: string;
  figures: { caption: string; diagram: Diagram }[];
}

export type ToPage = Content & { serial: number };

/** `serial` says which content the user saw, so that no other fix is applied. */
export type FromPage = { type: "loaded" } | { type: "apply"; serial: number };
