import type { CDPSession } from 'playwright-core';
import { pause } from '../../system/wait.ts';
import type { Tab } from './tab.ts';

/** A page that computes this long without a break is in a loop. Waiting for a core does not count. */
const MAX_BLOCKED_CPU_S = 4;
const POLL_MS = 200;

/** Resolves if the page's script stops giving control back. Rejects at the signal. */
export async function untilHung(tab: Tab, signal: AbortSignal): Promise<void> {
  const { cdp } = tab;
  // Chromium interrupts a running script to answer this, and makes an evaluation wait.
  const cpuSeconds = async () => {
    const { metrics } = await cdp.send('Performance.getMetrics').catch(() => ({ metrics: [] }));
    return metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN;
  };
  for (;;) {
    let waiting = true;
    const answered = () => (waiting = false);
    cdp.send('Runtime.evaluate', { expression: '0' }).then(answered, answered);
    let since = NaN;
    for (await pause(POLL_MS, signal); waiting; await pause(POLL_MS, signal)) {
      const used = await cpuSeconds();
      if (Number.isNaN(since) || tab.reading) since = used;
      if (waiting && used - since > MAX_BLOCKED_CPU_S) return;
    }
  }
}

/** Ends the script that is running, and lets no other start. */
export async function stopScripts(cdp: CDPSession): Promise<void> {
  await cdp.send('Emulation.setScriptExecutionDisabled', { value: true });
  await cdp.send('Runtime.terminateExecution');
}
