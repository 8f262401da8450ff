// Splitting text into words, and joining words into sentences.

const LIST = new Intl.ListFormat('en-GB');

/** Such as `a, b and c`. */
export const listOf = (items: string[]): string => LIST.format(items);

/** The words with a capital and a full stop. */
export const sentence = (words: string): string =>
  `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;

/** A text's words, as they are compared: OCR is unsure of case and punctuation. */
export const wordsOf = (text: string): string[] =>
  text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
