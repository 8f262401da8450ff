/** A short number that tells one text from another. */
export function digest(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (hash * 31 + text.charCodeAt(at)) | 0;
  return hash >>> 0;
}
