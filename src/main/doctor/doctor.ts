import type { Params } from '../../shared/contract/index.ts';
import type { Finding } from '../../shared/doctor.ts';
import { messageOf } from '../../shared/errors.ts';
import { diagnosePlugin } from '../agents/hermes/install/index.ts';
import { agentHomes } from '../agents/hooked/install/agent-paths.ts';
import { diagnoseFfmpeg } from '../media/index.ts';
import { placeAt, placeOf } from '../project/place.ts';
import { hermesHome } from '../system/homes.ts';
import type { Services } from '../turn/services.ts';
import { diagnoseAgent, diagnoseConnections, findAgents } from './agents.ts';
import { diagnosePhone } from './phones.ts';
import { diagnoseBrowser, diagnoseCapture, diagnoseTargets } from './screens.ts';
import { diagnoseData, diagnoseSettings, REMOTE_TERMINAL } from './setup.ts';

/** Runs every examination, and announces each finding as it arrives. */
export async function runDoctor(
  services: Services,
  request: Params<'doctor'> & { dataDir: string },
): Promise<Finding[]> {
  const { cwd, device, remote, dataDir, hermes_home = hermesHome() } = request;
  const place = cwd ? placeOf({ cwd, device, remote }) : placeAt();
  const homes = request.agent_homes ?? agentHomes();
  const agents = await findAgents(homes);
  const findings: Finding[] = [];
  const examinations: Record<string, () => Finding | Promise<Finding | undefined>> = {
    data: () => diagnoseData(services, dataDir),
    settings: () => diagnoseSettings(services, place),
    ...(remote && { terminal: () => REMOTE_TERMINAL }),
    browser: () => diagnoseBrowser(services),
    targets: () => diagnoseTargets(services, place),
    capture: () => diagnoseCapture(services, place),
    phone: () => diagnosePhone(services, place),
    ffmpeg: diagnoseFfmpeg,
    plugin: () => diagnosePlugin(hermes_home),
    ...Object.fromEntries(agents.map((id) => [id, () => diagnoseAgent(id, homes)])),
    agents: () => diagnoseConnections(findings, dataDir),
  };

  for (const [id, examine] of Object.entries(examinations)) {
    let finding: Finding | undefined;
    try {
      finding = await examine();
    } catch (error) {
      services.log(`Doctor could not examine ${id}`, error);
      const fix = 'Put that right and run doctor again; the log has more.';
      finding = { id, title: id, status: 'fault', detail: messageOf(error), fix };
    }
    if (!finding) continue;
    findings.push(finding);
    services.events.emit({ type: 'finding', finding });
  }
  return findings;
}
