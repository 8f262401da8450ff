// Pure: raw AAC has no header for the whole, but each frame gives its own length.

const HEADER_BYTES = 7;
/** Other data can look like one header, but not like this many in a row. */
const CHAIN = 3;

/** Whether the last bytes of a file are AAC frames, of which the last breaks off. */
export function endsInsideFrame(tail: Buffer): boolean {
  for (let first = tail.indexOf(0xff); first >= 0; first = tail.indexOf(0xff, first + 1)) {
    let [at, frames] = [first, 0];
    for (let length; (length = frameLength(tail, at)); frames++) at += length;
    if (frames < CHAIN) continue;
    const rest = tail.length - at;
    if (rest < HEADER_BYTES) return rest < 0 || tail[at] === 0xff;
    // A tag, which may end the file or begin another that was joined to it.
    first = at;
  }
  return false;
}

/** 0 where no frame begins. */
function frameLength(bytes: Buffer, at: number): number {
  if (at + HEADER_BYTES > bytes.length || (bytes.readUInt16BE(at) & 0xfff6) !== 0xfff0) return 0;
  const length = (bytes.readUIntBE(at + 3, 3) >> 5) & 0x1fff;
  return length < HEADER_BYTES ? 0 : length;
}
