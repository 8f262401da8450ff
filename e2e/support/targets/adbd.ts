// The device's end of adb's wire protocol: enough for `adb connect` and `adb exec-out`.
import net from 'node:net';

const HEADER_BYTES = 24;
const MAX_DATA_BYTES = 262_144;
const VERSION = 0x01000001;

interface Daemon {
  port: number;
  /** Drops every connection, and refuses new ones until `plugIn`. */
  unplug(): void;
  plugIn(): void;
  close(): void;
}

/** Listens on loopback. `answer` gives the output of a command, piece by piece. */
export async function startDaemon(device: {
  product: string;
  model: string;
  authorized: boolean;
  answer: (command: string) => AsyncGenerator<Buffer>;
}): Promise<Daemon> {
  const sockets = new Set<net.Socket>();
  let plugged = true;

  const server = net.createServer({ noDelay: true }, (socket) => {
    if (!plugged) return socket.destroy();
    sockets.add(socket.on('close', () => sockets.delete(socket)).on('error', () => {}));
    /** By stream: what to do when the host takes a piece (true) or hangs up (false). */
    const streams = new Map<number, (taken: boolean) => void>();

    const send = (command: string, arg0: number, arg1: number, data: Buffer = Buffer.alloc(0)) => {
      const code = Buffer.from(command).readUInt32LE();
      const header = Uint32Array.of(code, arg0, arg1, data.length, 0, ~code);
      socket.write(Buffer.concat([Buffer.from(header.buffer), data]));
    };
    const serve = async (id: number, command: string) => {
      streams.set(id, () => {});
      send('OKAY', id, id);
      for await (const output of device.answer(command)) {
        for (let at = 0; at < output.length; at += MAX_DATA_BYTES) {
          if (!streams.has(id)) return;
          send('WRTE', id, id, output.subarray(at, at + MAX_DATA_BYTES));
          if (!(await new Promise((resolve) => streams.set(id, resolve)))) return;
        }
      }
      send('CLSE', id, id);
    };
    const receive = (command: string, id: number, data: Buffer) => {
      const { product, model, authorized } = device;
      const banner = `device::ro.product.name=${product};ro.product.model=${model};features=`;
      if (command === 'CNXN' && authorized)
        send('CNXN', VERSION, MAX_DATA_BYTES, Buffer.from(banner));
      // A new challenge for each signature makes the host offer its key and wait for the user.
      else if (command === 'CNXN' || (command === 'AUTH' && id === 2))
        send('AUTH', 1, 0, Buffer.alloc(20));
      else if (command === 'OPEN') void serve(id, String(data).replace(/^exec:|\0$/g, ''));
      else streams.get(id)?.(command === 'OKAY');
      if (command === 'CLSE') streams.delete(id);
    };

    let input = Buffer.alloc(0);
    socket.on('data', (chunk: Buffer) => {
      input = Buffer.concat([input, chunk]);
      while (
        input.length >= HEADER_BYTES &&
        input.length >= HEADER_BYTES + input.readUInt32LE(12)
      ) {
        const end = HEADER_BYTES + input.readUInt32LE(12);
        receive(
          input.toString('latin1', 0, 4),
          input.readUInt32LE(4),
          input.subarray(HEADER_BYTES, end),
        );
        input = input.subarray(end);
      }
    });
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));

  const unplug = () => {
    plugged = false;
    for (const socket of sockets) socket.destroy();
  };
  return {
    port: (server.address() as net.AddressInfo).port,
    unplug,
    plugIn: () => void (plugged = true),
    close() {
      unplug();
      server.close();
    },
  };
}
