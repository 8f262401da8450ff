import type { CDPSession, Page } from 'playwright-core';

interface Connected {
  _connection: {
    toImpl(page: Page): { delegate: { _mainFrameSession: { _client: Pick<CDPSession, 'send'> } } };
  };
}

/**
 * Stops the browser from taking a stack for its debugger whenever the page makes an `Error`. React
 * in development makes one for every element, so this saves it a third of its time. An error's own
 * `stack` stays. Every session has to agree, and Playwright has no public way to its own.
 */
export async function takeNoStacks(page: Page, cdp: CDPSession): Promise<void> {
  const { delegate } = (page as unknown as Connected)._connection.toImpl(page);
  await Promise.all(
    [cdp, delegate._mainFrameSession._client].map((session) =>
      session.send('Runtime.setMaxCallStackSizeToCapture', { size: 0 }),
    ),
  );
}
