// These run in the page, so each can use nothing outside itself.

/** Lets the page run what it has queued. One that animates without pause is never idle. */
export async function idle(quietMs: number): Promise<void> {
  const BUSY_LIMIT_MS = 250;
  await new Promise((resolve) => setTimeout(resolve, quietMs));
  await new Promise((resolve) => requestIdleCallback(resolve, { timeout: BUSY_LIMIT_MS }));
}

/** A hash of the document's markup, its inline styles included. */
export function fingerprint(): number {
  const markup = document.documentElement.outerHTML;
  let hash = 0;
  for (let at = 0; at < markup.length; at++) hash = (hash * 31 + markup.charCodeAt(at)) | 0;
  return hash;
}
