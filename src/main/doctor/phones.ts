import type { Finding } from '../../shared/doctor.ts';
import { messageOf } from '../../shared/errors.ts';
import { count, plain } from '../../shared/text.ts';
import { INSTALL_AXE } from '../capture/ios/controls.ts';
import { toTree } from '../capture/phone/elements.ts';
import { linkTo } from '../check/phone/dev-link.ts';
import type { Place } from '../project/place.ts';
import { chooseApp } from '../turn/choose-app.ts';
import type { Services } from '../turn/services.ts';

const LIMIT_MS = 20_000;
const WITHOUT = 'Without it, text is read by OCR in English, and steps cannot be taken.';

/** Whether the project's phone gives its tree, and its bundler is heard. Nothing if it has no phone. */
export async function diagnosePhone(
  services: Services,
  place: Place,
): Promise<Finding | undefined> {
  const about = { id: 'phone', title: "Phone's tree" };
  const signal = AbortSignal.timeout(LIMIT_MS);
  // The test capture reports what goes wrong here.
  const app = await chooseApp(services, place, undefined, signal).catch(() => undefined);
  if (!app || app.info.platform === 'web') return undefined;
  const target = await services.targets.open(app.target, app, signal);
  const phone = target?.phone;
  if (!phone) return undefined;
  const [running] = (await target.probe?.({}, signal))?.apps ?? [];
  const install = running && (await phone.controls.installOf(running, signal).catch(() => {}));
  const isLinked = await linkTo(services, place, app.info).ready;
  const link =
    (isLinked ? "\nThe project's Metro or Flutter app is connected." : '') +
    (install ? `\nInstalled: ${plain(`${running}, ${install}`, 200)}` : '');
  if (!(await phone.controls.hasReader())) {
    const detail = `Neither AXe nor idb is installed. ${WITHOUT}${link}`;
    return { ...about, status: 'note', detail, fix: `To read it, run: ${INSTALL_AXE}` };
  }
  try {
    const began = Date.now();
    const elements = toTree(await phone.read(signal))?.nodes.length ?? 0;
    const detail = `${count(elements, 'element')} in ${Date.now() - began} ms${link}`;
    return { ...about, status: 'ok', detail };
  } catch (error) {
    const fix = 'Bring the app to rest, close other tools that drive the device, and try again.';
    return { ...about, status: 'note', detail: `${messageOf(error)} ${WITHOUT}${link}`, fix };
  }
}
