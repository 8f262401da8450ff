const NEWLINE = 0x0a;

interface Reader {
  maxBytes: number;
  onLine: (line: Buffer) => void;
  /** Called once for a line that is too long, as soon as that is known. The line is dropped. */
  onTooLong: () => void;
}

/** Cuts a stream of chunks into lines, and never holds more than `maxBytes` of one. */
export function splitLines({ maxBytes, onLine, onTooLong }: Reader): (chunk: Buffer) => void {
  let parts: Buffer[] = [];
  let size = 0;

  function hold(part: Buffer): void {
    if (size > maxBytes) return;
    size += part.length;
    if (size <= maxBytes) return void parts.push(part);
    parts = [];
    onTooLong();
  }

  return (chunk) => {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      hold(chunk.subarray(start, end));
      const line = size <= maxBytes && Buffer.concat(parts);
      parts = [];
      size = 0;
      if (line) onLine(line);
    }
    if (start < chunk.length) hold(chunk.subarray(start));
  };
}
