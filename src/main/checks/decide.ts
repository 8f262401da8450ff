import type { CheckOptions } from '../../shared/contract/agent.ts';
import { plain, quote } from '../../shared/text.ts';
import type { Judged } from './looking/observe.ts';
import type { Findings } from './record.ts';
import type { Services } from '../check/services.ts';
import type { Baseline } from './session-state.ts';

export interface Circumstances extends CheckOptions {
  source: 'agent' | 'finish' | 'manual';
  /** A UI file was edited and no check has passed it yet. */
  owed: boolean;
  settled: boolean;
  baseline?: Baseline;
  /** The warning that another session edits the same app. */
  rival?: string;
}

/** What a verdict means for whoever asked. Undefined when Glance, looking unasked, has no news. */
export async function decide(
  services: Services,
  judged: Judged,
  { source, owed, settled, baseline, rival, expect, reason = '' }: Circumstances,
): Promise<Pick<Findings, 'judged' | 'failing' | 'expected'> | undefined> {
  const { verdict } = judged;
  const broken = verdict === 'ERROR_SCREEN' || verdict === 'BLANK';
  if (source === 'finish' && !owed) {
    const news = broken ? !(await wasSoBefore(services, judged, baseline)) : verdict === 'PASS';
    if (!news) return undefined;
  }

  const expected = expect === 'no_change' && verdict === 'NO_CHANGE' ? plain(reason) : undefined;
  const unchanged = verdict === 'NO_CHANGE' && !expected && (owed || source === 'manual');
  const warnings = [
    ...judged.warnings,
    !settled && 'The screen never came to rest, so this is one moment of it.',
    expect === 'no_change' && verdict === 'PASS' && 'No change was expected, but there is one.',
    rival,
  ].filter((warning) => typeof warning === 'string');
  return {
    judged: {
      ...judged,
      warnings,
      reason: expected ? `Nothing changed, as expected: ${quote(expected, 300)}` : judged.reason,
    },
    failing: broken || unchanged,
    expected,
  };
}

async function wasSoBefore({ imaging }: Services, now: Judged, baseline?: Baseline) {
  if (!baseline) return false;
  const options = { platform: baseline.target.platform, ignore: [], files: [] };
  const before = await imaging.call('judgeFrames', { after: baseline.look, options });
  return before.verdict === now.verdict && before.error_text === now.error_text;
}
