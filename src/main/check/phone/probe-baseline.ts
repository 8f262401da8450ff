import type { DeviceSignals } from '../../../shared/signals.ts';
import { type Camera, probe } from '../camera.ts';

/** The device's state, with which build of the app it has if that can be told. */
export async function probeBaseline(camera: Camera): Promise<DeviceSignals | undefined> {
  const device = await probe(camera);
  const [app, another] = device?.apps ?? [];
  if (!device || !app || another) return device;
  const id = await camera.target.phone?.controls
    .installOf(app, camera.signal)
    .catch(() => undefined);
  return { ...device, install: id ? { app, id } : undefined };
}
