/** In characters. */
export const MAX_COMMENT_LENGTH = 4000;

/** The most boxes and moments that one comment can point at. */
export const MAX_MARKS = 20;

/** What both the person and the agent call a mark. Numbers are taken by the changes. */
export const letterOf = (index: number): string => String.fromCharCode(65 + index);
