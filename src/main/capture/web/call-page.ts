// Calls the functions of `in-page` from Node.
import type { Frame, JSHandle, Page } from 'playwright-core';
import type * as code from './in-page/index.ts';
import { pageBundle } from './page-bundle.ts';

type PageCode = typeof code;
type Name = keyof PageCode;
type Result<N extends Name> = Awaited<ReturnType<PageCode[N]>>;
type Functions = Record<Name, (...values: unknown[]) => unknown>;

/** The code in documents that are not Glance's own. Only Node can reach it there. */
const handles = new WeakMap<Page | Frame, Promise<JSHandle<Functions> | undefined>>();

/** Puts the code into each document of Glance's own page, and has it prepare that document. */
export async function installInPage(page: Page, clock: number): Promise<void> {
  await page.addInitScript(
    `Object.defineProperty(window, '__glance', { value: ${await pageBundle()} });
    __glance.prepareDocument(${clock});`,
  );
}

/** Has a function called in each document of Glance's own page, before the page's scripts run. */
export async function callAtStart<N extends Name>(
  page: Page,
  name: N,
  ...values: Parameters<PageCode[N]>
): Promise<void> {
  await page.addInitScript(`__glance.${name}(...${JSON.stringify(values)});`);
}

/** Calls a function that `in-page/index.ts` exports. Its arguments and its result are plain data. */
export async function inPage<N extends Name>(
  where: Page | Frame,
  name: N,
  ...values: Parameters<PageCode[N]>
): Promise<Result<N>> {
  const call: [Name, unknown[]] = [name, values];
  const installed = await where.evaluate(async ([name, values]) => {
    const code = (window as { __glance?: Functions }).__glance;
    return code && { result: await code[name](...values) };
  }, call);
  if (installed) return installed.result as Result<N>;
  const handle = await handleIn(where);
  return handle.evaluate((code, [name, values]) => code[name](...values), call) as Result<N>;
}

function handleIn(where: Page | Frame): Promise<JSHandle<Functions>> {
  const finding = Promise.resolve(handles.get(where)).then(async (known) => {
    // A handle ends with its document.
    const isAlive = await known?.evaluate(() => true).catch(() => false);
    return isAlive ? known! : where.evaluateHandle<Functions>(await pageBundle());
  });
  handles.set(
    where,
    finding.catch(() => undefined),
  );
  return finding;
}
