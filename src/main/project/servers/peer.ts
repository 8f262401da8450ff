// A port on loopback is open to every user of the machine, so a server must ask who is calling.
import type { Socket } from 'node:net';
import { socketsOnLinux } from './linux.ts';
import { connectionsByLsof } from './lsof.ts';

/** Whether a connection to 127.0.0.1 is known to come from another user's process. */
export async function isOtherUser({ localPort, remotePort }: Socket): Promise<boolean> {
  if (process.platform === 'linux') {
    const far = (await socketsOnLinux()).filter(
      ({ port, peerPort }) => port === remotePort && peerPort === localPort,
    );
    return far.length > 0 && !far.some(({ uid }) => uid === process.getuid?.());
  }
  if (process.platform !== 'darwin') return false;
  // It lists this user's ends only. That this server's end is among them shows that it worked.
  const ends = await connectionsByLsof(remotePort!);
  const has = (from?: number, to?: number) =>
    ends.some((name) => name.includes(`:${from}->`) && name.endsWith(`:${to}`));
  return has(localPort, remotePort) && !has(remotePort, localPort);
}
