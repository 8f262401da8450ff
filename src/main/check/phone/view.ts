import type { CheckOptions } from '../../../shared/contract/agent.ts';
import { GlanceError } from '../../../shared/errors.ts';
import { parseSteps } from '../../../shared/steps.ts';
import { quote } from '../../../shared/text.ts';
import { assertPhoneSteps } from '../../capture/phone/steps.ts';
import { hideSecretsInRoute } from '../../system/secrets.ts';
import { isDeepLink, type View } from '../../views/view.ts';
import type { OpenApp } from '../subject.ts';

/** The view of a phone that a check's arguments name. */
export function phoneViewOf({ target, info }: OpenApp, named: CheckOptions): View {
  const { route, viewport, scheme, steps, login } = named;
  if (viewport || login === false)
    throw new GlanceError(`A viewport and a login need a web target, and ${info.name} is a phone.`);
  if (route && !/^\/(?!\/)/.test(route) && !isDeepLink(route)) {
    const shown = quote(hideSecretsInRoute(route));
    throw new GlanceError(
      `On a phone a route is a deep link in the app's own scheme, such as myapp://cart, and ${shown} is none.`,
    );
  }
  assertPhoneSteps(parseSteps(steps ?? []));
  return {
    target,
    ...(route && { route }),
    ...(scheme && { scheme }),
    ...(steps?.length && { steps }),
  };
}
